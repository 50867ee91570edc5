"""A whole game of Achilles' Heel, through the API alone."""

from tests.clients import Api

SLIPS = [f"thing {number}" for number in range(1, 11)]


def test_a_game_against_the_computer_answers_each_move(owner):
    api = Api(owner)
    game = api.post("heel/", role="hero", persona="Starling", slips=SLIPS, mode="computer")
    at = f"heel/{game['id']}/"
    game = api.post(at + "deal/")
    for episode in range(1, 6):
        assert (game["phase"], game["episode"], sum(game["stake"])) == ("pick", episode, episode)
        game = api.post(at + "pick/", slip=game["drawn"][0])
    while not game["winner"]:
        game = api.post(at + "strike/")
    assert len(game["weaknesses"]) == 2
    assert all(episode["scenario"] for episode in game["episodes"])
    assert api.get("heel/")["results"] == [game]
