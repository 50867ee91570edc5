"""One module for each subject. Import a model from its own module."""

import campaigns.models.authorship
import campaigns.models.campaign
import campaigns.models.chronicle
import campaigns.models.clock
import campaigns.models.conflict
import campaigns.models.event
import campaigns.models.handout
import campaigns.models.heel
import campaigns.models.journal
import campaigns.models.message
import campaigns.models.plot
import campaigns.models.portrait
import campaigns.models.prep
import campaigns.models.presence
import campaigns.models.sealed
import campaigns.models.session
import campaigns.models.story
import campaigns.models.webhook  # noqa: F401
