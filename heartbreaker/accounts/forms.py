from typing import Any

from django import forms

from heartbreaker.accounts import passwords, people
from heartbreaker.web.forms import Flag, Form, Line, as_field_error


class Username(Line):
    def __init__(self) -> None:
        attrs: dict[str, Any] = {
            "autocomplete": "username",
            "autocapitalize": "none",
            "spellcheck": "false",
        }
        super().__init__("Username", most=people.MAX_USERNAME, **attrs)


class Password(forms.Field):
    """Taken exactly as it was typed. Whether it is right is for `passwords.prove` to say."""

    def __init__(self, label: str = "Password", autocomplete: str = "current-password") -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete, "required": True})
        super().__init__(label=label, widget=widget, required=False)

    def to_python(self, value: str | None) -> str:
        return value or ""


class NewPassword(Password):
    def __init__(self, label: str = "Password") -> None:
        super().__init__(label, "new-password")
        self.widget.attrs["required"] = False
        self.help_text = "At least 8 characters. A few words make a good one."

    def validate(self, value: str) -> None:
        with as_field_error():
            passwords.check(value)


class SignInForm(Form):
    username = Username()
    password = Password()


class CredentialsForm(Form):
    username = Username()
    password = NewPassword()


class NewAccountForm(CredentialsForm):
    name = Line(
        "Your name",
        required=False,
        help_text="What the table calls you. Leave it empty to go by your username.",
        autocomplete="nickname",
    )
    field_order = ("name", "username", "password")


class NameForm(Form):
    name = Line("Your name", autocomplete="nickname")


class DiscordForm(Form):
    discord_id = Line("Your Discord ID", required=False, inputmode="numeric")


class ChangePasswordForm(Form):
    password = Password("Current password")
    new_password = NewPassword("New password")


class ResetPasswordForm(Form):
    password = NewPassword("New password")


class DeletionForm(Form):
    password = Password("Your password")


class TokenForm(Form):
    name = Line("What is it for?", placeholder="My dice bot")
    read_only = Flag("Read-only: it sees what you see, invitations aside, and changes nothing")
