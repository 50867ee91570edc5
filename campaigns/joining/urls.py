from django.urls import path

from campaigns.joining import views
from heartbreaker.web.decorators import public

urlpatterns = [
    path("join/<code>/", public(views.join), name="join"),
]
