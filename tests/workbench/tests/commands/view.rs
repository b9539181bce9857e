//! `view`: the file, and the data in it.

use serde_json::{Value, json};

use crate::{Scratch, assert_mentions, game};

fn page(arguments: &[&str]) -> String {
    let file = Scratch::new("view.html", "");
    game(0, &[&["view", "--out", file.argument()], arguments].concat());
    file.read()
}

fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str::<Value>(rest.split_once("</script>").unwrap().0).unwrap()["game"].take()
}

#[test]
fn sheet_text_never_becomes_markup() {
    let page = page(&[]);
    assert!(!page.contains("<img") && !page.contains("<!--"));
    assert_eq!(data(&page)["monsters"][2]["key"], "</script><img src=x onerror=alert(1)>오우거");
}

#[test]
fn the_same_sheets_give_the_same_page() {
    assert!(page(&[]) == page(&[]));
}

#[test]
fn each_interrupt_has_its_longest_delay() {
    let data = data(&page(&[]));
    let delays = |monster: usize| -> Value {
        let monster = &data["monsters"][monster];
        let name =
            |node: &Value| node.as_u64().map(|it| &data["trees"][monster["tree"].to_string()][it as usize]["name"]);
        let delays = monster["delays"].as_array().unwrap().iter();
        delays.map(|it| json!([name(&it["node"]), it["rule"], it["ticks"], name(&it["holders"][0]["node"])])).collect()
    };
    // Crush is locked on frames 5 to 19. An interrupt that is ready on Slam's frame 1 waits until its frame 12.
    let boss = json!([
        ["Death", "forced", 0, null],
        ["Enrage", "interrupt", 15, "Crush"],
        ["Hurt", "buffered", 15, "Crush"],
        ["Heavy", "interrupt", 0, null],
        ["Heavy", "cancel_when", 11, "Slam"],
    ]);
    assert_eq!(delays(0), boss);
    // The pattern's six frames run into the lock of its second Jab, which ends on frame 8.
    assert_eq!(delays(3), json!([["Late", "interrupt", 7, "@연타"]]));
}

#[test]
fn the_actions_that_a_rust_tree_played_have_charts() {
    let data = data(&page(&[]));
    let names = data["monsters"][4]["charts"].as_array().unwrap().iter().map(|chart| chart["name"].clone());
    assert_eq!(Value::from_iter(names), json!(["Shoot", "Jab", "Lunge"]));
}

#[test]
fn quiet_ticks_take_no_room() {
    let scenario = Scratch::new("Guard.csv", "tick,distance\n0,30\n");
    let data = data(&page(&["--scenario", scenario.argument(), "--ticks", "5000", "--fights", "1"]));
    let replay = &data["monsters"][1]["replays"][0];
    assert_eq!(replay["ticks"], 5000);
    assert!(replay["nodes"].as_array().unwrap().iter().all(|track| track["ticks"].as_array().unwrap().len() <= 1));
}

#[test]
fn the_balance_is_what_the_command_prints() {
    let data = data(&page(&[]));
    let printed = game(0, &["balance", "--monster", "Guard", "--format", "csv"]).out;
    let balance = &data["monsters"][1]["figures"]["balance"];
    assert_eq!(balance["scenarios"].as_array().unwrap().len(), 2);
    for action in balance["actions"].as_array().unwrap() {
        let [name, at] = ["name", "at"].map(|field| action[field].as_str().unwrap());
        assert_mentions(&printed, &[&format!("action,{name},{at},{},", action["starts"])]);
    }
}

#[test]
fn a_scenario_with_errors_fails_and_is_on_the_page() {
    let (scenario, file) = (Scratch::new("Guard.csv", "tick,distnace\n0,1\n"), Scratch::new("view.html", ""));
    let said = game(1, &["view", "--out", file.argument(), "--scenario", scenario.argument()]);
    assert_mentions(&said.messages, &["distnace", "Guard.csv!B1"]);
    assert_eq!(data(&file.read())["monsters"][1]["problems"][0]["help"], "did you mean `distance`?");
}

#[test]
fn only_a_page_is_overwritten() {
    let mine = Scratch::new("Actions.csv", "id,frames\n");
    assert_mentions(&game(2, &["view", "--out", mine.argument()]).messages, &["is not a page"]);
    assert_eq!(mine.read(), "id,frames\n");
    game(0, &["view", "--out", Scratch::new("old.html", &page(&[])).argument()]);
}

#[test]
fn too_long_a_replay_is_refused() {
    assert_mentions(&game(2, &["view", "--ticks", "1000001"]).messages, &["from 1 to 1000000 ticks"]);
}
