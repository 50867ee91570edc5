"""All that the API says of a campaign, to be asked of every later version too."""

TOKEN = "the-token-of-these-fixtures"
LISTS = ["characters", "stories", "sessions", "heel", "journal", "events", "members"]


def everything(api, campaign):
    said = {name: api.every(f"campaigns/{campaign}/{name}/") for name in LISTS}
    for story in said["stories"]:
        for part in ("scenes", "conflicts"):
            said[f"{part} of story {story['id']}"] = api.every(f"stories/{story['id']}/{part}/")
    said["entries"] = [api.get(f"entries/{entry['id']}/") for entry in said["journal"]]
    return said


def as_far_as(now, then):
    """`now` without the fields that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_far_as(*pair) for pair in zip(now, then, strict=True)]
    return now
