from dataclasses import asdict, dataclass
from datetime import datetime

from rest_framework.request import Request

from api import routing
from api.routing.plain import plain
from campaigns.core.commands import account_deletion
from heartbreaker.accounts import ownership, passwords, people, tokens
from heartbreaker.accounts.models import ApiToken, User


@dataclass(frozen=True)
class AccountReply:
    username: str
    name: str
    is_guest: bool
    is_owner: bool
    discord_id: str = ""

    @classmethod
    def of(cls, user: User) -> "AccountReply":
        return cls(user.username, user.name, user.is_guest, user.is_owner, user.discord_id)


@dataclass(frozen=True)
class AccountName:
    name: str


@dataclass(frozen=True)
class Credentials:
    username: str
    password: str


@dataclass(frozen=True)
class PasswordChange:
    password: str
    new_password: str


@dataclass(frozen=True)
class AccountDeletion:
    """`username` must be the account's own. `password` is needed if it has one."""

    username: str
    password: str = ""


@routing.get("account/")
def get_account(user: User) -> AccountReply:
    return AccountReply.of(user)


@routing.patch("account/")
def rename_account(user: User, body: AccountName) -> AccountReply:
    """The name that is offered on joining a campaign."""
    people.rename_account(user, body.name)
    return AccountReply.of(user)


@dataclass(frozen=True)
class DiscordId:
    discord_id: str


@routing.patch("account/discord/")
def set_discord_id(user: User, body: DiscordId) -> AccountReply:
    """Discord webhooks mention this user when the caller is waited on. An empty id stops that."""
    people.set_discord_id(user, body.discord_id)
    return AccountReply.of(user)


@routing.post("account/credentials/", keep="apart")
def keep_account(user: User, body: Credentials) -> AccountReply:
    """A guest chooses a username and a password."""
    people.keep_account(user, body.username, body.password)
    return AccountReply.of(user)


@routing.post("account/password/", keep="apart")
def change_password(request: Request, user: User, body: PasswordChange) -> AccountReply:
    """Signs out every browser. Tokens keep working."""
    passwords.change(plain(request), user, body.password, body.new_password)
    return AccountReply.of(user)


@routing.post("account/delete/", keep="nothing")
def delete_account(request: Request, user: User, body: AccountDeletion) -> None:
    """For good. The others keep their campaigns' history."""
    people.confirm_deletion(plain(request), user, body.username, body.password)
    account_deletion.delete_account(user=user)


@dataclass(frozen=True)
class TokenReply:
    """`token` is given once, on making it."""

    id: int
    name: str
    read_only: bool
    created_at: datetime
    token: str | None

    @classmethod
    def of(cls, token: ApiToken, secret: str | None = None) -> "TokenReply":
        return cls(token.pk, token.name, token.read_only, token.created_at, secret)


@dataclass(frozen=True)
class NewToken:
    name: str
    read_only: bool = False


@routing.get("tokens/")
def list_tokens(user: User) -> list[TokenReply]:
    return [TokenReply.of(token) for token in tokens.tokens_of(user)]


@routing.post("tokens/", status=201, keep="apart")
def make_token(user: User, body: NewToken) -> TokenReply:
    return TokenReply.of(*tokens.make_token(user, body.name, read_only=body.read_only))


@routing.get("tokens/<int:pk>/")
def get_token(user: User, pk: int) -> TokenReply:
    return TokenReply.of(tokens.token_of(user, pk))


@routing.delete("tokens/<int:pk>/")
def revoke_token(user: User, pk: int) -> None:
    tokens.revoke_token(user, pk)


@dataclass(frozen=True)
class ServerChoices:
    open_registration: bool
    private_webhooks: bool


@routing.get("server/")
def get_server(user: User) -> ServerChoices:
    """For the server's owner."""
    server = ownership.server_for(user)
    return ServerChoices(server.open_registration, server.private_webhooks)


@routing.put("server/")
def configure_server(user: User, body: ServerChoices) -> ServerChoices:
    ownership.configure_server(user, **asdict(body))
    return body
