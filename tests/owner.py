"""Giving the simulated application an owner, since simcord's bot owns itself."""

import discord

_application_info = discord.Client.application_info


def hand_over(monkeypatch, owner, team_owner=None):
    async def application_info(client):
        info = await _application_info(client)
        info.owner = discord.Object(owner.id)
        if team_owner:
            team = {"id": 1, "name": "Team", "icon": None, "members": []}
            info.team = discord.Team(client._connection, team | {"owner_user_id": team_owner.id})
        return info

    monkeypatch.setattr(discord.Client, "application_info", application_info)
