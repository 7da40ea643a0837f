"""The odds of a day, over HTTP and in the browser."""

import json

from playwright.sync_api import expect
from screens import accessible, press

SHARES_SERVER = True


def ordeal(title, turns):
    """Ann loses 1 of her 10 Life in each of so many turns, and then the foe falls."""
    doomed = {"conditions": ["doom"], "traits": {"swiftness": 1}}
    sides = {
        "Party": [{"name": "Ann", "life": 10, "path_die": "none", **doomed}],
        "Foes": [{"name": "Foe", "life": turns, **doomed}],
    }
    conditions = {"doom": {"damage": 1, "until": "fight end"}}
    keys = {"title": title, "conditions": conditions}
    return json.dumps({"ruleset": "pathwalker", "sides": sides, **keys})


def test_the_route(gm):
    kept = gm.post("/encounters", json={"text": ordeal("Gate", 2)}).json()["name"]
    asked = {"fights": [{"kept": kept}, {"text": ordeal("Hall", 8)}], "days": 5}
    assert gm.post("/forecasts/day", json=asked).json()["through"]["rate"] == 0
    assert gm.post("/forecasts/day", json=asked | {"rest": ["rest"]}).json()["through"]["rate"] == 1
    for wrong in ({"text": "sides: 3"}, {"kept": "gone"}, {"example": "none"}, {}):
        refused = gm.post("/forecasts/day", json={"fights": [{"kept": kept}, wrong]})
        assert (refused.status_code, refused.json()["message"][:7]) == (400, "Fight 2")
    seat = {"Authorization": "Bearer none"}
    assert gm.post("/forecasts/day", json=asked, headers=seat).status_code == 401


def few_days(route):
    route.continue_(post_data=route.request.post_data_json | {"days": 50})


def test_a_campaigns_day_is_ordered_rested_kept_and_printed(server, visit):
    texts = [ordeal("<b>Gate</b>", 2), ordeal("Hall", 7)]
    names = [server.api.post("/encounters", json={"text": text}).json()["name"] for text in texts]
    campaign = server.api.post("/campaigns", json={"text": texts[0], "name": "North"}).json()
    server.api.patch(f"/campaigns/{campaign['id']}", json={"prepared": names})
    server.do(campaign["now"], "damage Ann 1")
    page = visit(f"{server.url}#/day/{campaign['id']}", width=390, forecasts=True)
    page.route("**/forecasts/day", few_days)
    odds, order = page.get_by_role("region", name="How the day goes"), page.locator(".lineup b")
    expect(page.get_by_text("It starts from the party of North as it is now.")).to_be_visible()
    expect(order).to_have_text(["1. <b>Gate</b>", "2. Hall"])
    expect(odds).to_contain_text("A day most often ends at fight 2, Hall")
    expect(odds).to_contain_text("Life 9/10")
    accessible(page)

    page.get_by_label("Before fight 2").select_option("rest")
    press(page, "Hall: earlier")
    expect(odds.locator(".day-chart h3")).to_have_text(["1. Hall", "2. <b>Gate</b>"])
    expect(odds).to_contain_text("gets through every day")
    press(page, "Take Hall out")
    press(page, "Undo")
    page.reload()
    expect(order).to_have_text(["1. Hall", "2. <b>Gate</b>"])
    expect(page.get_by_label("Before fight 2")).to_have_value("rest")

    page.get_by_label("Add a fight").select_option("kept/" + names[1])
    expect(odds.locator(".day-chart h3")).to_have_count(3)
    page.emulate_media(media="print")
    expect(page.locator(".lineup")).to_be_hidden()
    expect(odds.locator(".day-chart")).to_be_visible()
