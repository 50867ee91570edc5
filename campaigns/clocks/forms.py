from django import forms

from campaigns.clocks.commands import SIZES
from heartbreaker.web.forms import Form, Line


class ClockForm(Form):
    name = Line("What is coming", placeholder="The guards raise the alarm")
    size = forms.IntegerField(label="Steps", min_value=SIZES[0], max_value=SIZES[-1], initial=4)
    shown = forms.BooleanField(label="The table can see it", required=False)
