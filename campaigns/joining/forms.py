from heartbreaker.web.forms import Form, Line


class JoinForm(Form):
    """Someone with an account may go by its name."""

    name = Line("Your name", required=False, autocomplete="given-name", autofocus=True)


class SeatForm(Form):
    persona = Line("Your character’s name", required=False, autofocus=True)
