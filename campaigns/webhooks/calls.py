"""Telling a Discord channel who is waited on. Each turn is called once."""

from dataclasses import dataclass

from campaigns.models.webhook import Webhook
from campaigns.waiting.queries import Turn, turns_in
from campaigns.webhooks import discord


@dataclass(frozen=True)
class Call:
    """`mentioned` are Discord ids, and `called` the keys of the turns that will have been told."""

    lines: list[str]
    summary: str
    mentioned: list[str]
    called: list[str]
    complete: bool


def next_call(webhook: Webhook) -> Call:
    turns = [turn for turn in turns_in([webhook.campaign_id]) if not turn.alone]
    new = [turn for turn in turns if turn.key not in webhook.called]
    lines = discord.fit_as_written([_line(turn) for turn in new])
    told, later = new[: len(lines)], new[len(lines) :]
    return Call(
        lines=lines,
        summary=f"Waiting on {', '.join(dict.fromkeys(turn.member.name for turn in told))}.",
        mentioned=sorted({_discord_id(turn) for turn in told} - {""}),
        called=[turn.key for turn in turns if turn not in later],
        complete=not later,
    )


def _line(turn: Turn) -> str:
    who = discord.escape(turn.member.name)
    if discord_id := _discord_id(turn):
        who = f"{who} (<@{discord_id}>)"
    return f"**Waiting on {who}:** {discord.escape(turn.text)}"


def _discord_id(turn: Turn) -> str:
    return turn.member.user.discord_id if turn.member.user else ""
