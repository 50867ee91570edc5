from campaigns.models.webhook import Webhook
from campaigns.webhooks.address import MAX_URL
from heartbreaker.web.forms import Chips, Form, Line


class WebhookForm(Form):
    format = Chips("Send as", Webhook.Format, required=True, initial=Webhook.Format.DISCORD)
    url = Line(
        "Address",
        most=MAX_URL,
        help_text=(
            "In Discord: the channel’s settings, then Integrations, Webhooks, Copy Webhook URL."
        ),
        inputmode="url",
        autocapitalize="none",
        spellcheck="false",
    )
