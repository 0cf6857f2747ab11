"""Starts the `mancala` command."""


def main() -> None:
    # Imported late, because each worker process imports the script that started the bot.
    from bot.cli import app

    app(prog_name="mancala")


if __name__ == "__main__":
    main()
