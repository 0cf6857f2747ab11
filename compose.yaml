# Put your token in .env, and run: docker compose up -d --build
# docs/hosting.md has the rest.
name: mancala

services:
  bot:
    build: .
    image: mancala
    pull_policy: never
    env_file: .env
    environment:
      # The value in .env names a folder of the host, which is mounted here.
      MANCALA_BACKUP_FOLDER: /data/backups
    volumes:
      - data:/data
      - &backups
        type: bind
        source: ${MANCALA_BACKUP_FOLDER:-./backups}
        target: /data/backups
        bind:
          create_host_path: true
    depends_on:
      backup-folder:
        condition: service_completed_successfully
    restart: unless-stopped
    stop_grace_period: 30s
    logging:
      driver: json-file
      options:
        max-size: 10m

  # Docker makes a missing folder as root, and the bot does not run as root. This gives the bot the
  # folder and any backups that were copied into it, and then exits.
  backup-folder:
    image: mancala
    pull_policy: never
    user: root
    network_mode: none
    working_dir: /data/backups
    entrypoint:
      - sh
      - -c
      - chown mancala . && find . -maxdepth 1 -name 'mancala.db.*' -exec chown -h mancala {} +
    healthcheck:
      disable: true
    volumes:
      - data:/data
      - *backups

volumes:
  data:
    name: mancala
