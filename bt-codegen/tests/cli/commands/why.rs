//! The reasons that `bt sim` gives.

use super::games::{ORC, with_tree};
use crate::{Desk, assert_mentions};

#[test]
fn speed_flags_slots_and_each_tick_are_explained() {
    let desk = Desk::with(&ORC);
    desk.write("hit.csv", "tick,hit\n2,TRUE\n5,TRUE\n");
    let elite = "sim --monster Elite --scenario hit.csv";
    assert_mentions(&desk.prints(elite), &["0 Attack Cleave start at 200% speed", "flags: armored\n", "flags: none\n"]);
    assert_mentions(&desk.prints(&format!("{elite} --format jsonl")), &[r#""speed":200"#]);
    let reasons = [
        "The flag armored is set by Cleave (frame 2)",
        "Each tick begins with clock = clock + 1 (Blackboard.csv!E5)",
        "The slot attack holds Cleave",
        "Hurt: needs not armored",
        "Cleave is playing (frame 2) at 200% speed",
        "Cleave at 200% speed 10 0..5 hit@5 armored@2..4",
    ];
    assert_mentions(&desk.prints(&format!("{elite} --why 2")), &reasons);
    assert_mentions(&desk.prints(&format!("{elite} --why 5")), &["but Cleave is locked until frame 6 (now 5)"]);
}

#[test]
fn why_takes_a_time() {
    let desk = Desk::with(&ORC);
    assert_mentions(&desk.prints("sim --why 2s"), &["After tick 60: hp 25"]);
    assert_mentions(&desk.says(2, "sim --why soon"), &["`soon` is no tick"]);
}

#[test]
fn skipped_steps_and_no_repeat_are_explained() {
    let desk = Desk::with(&ORC);
    let patterns = "tree,id,priority,steps,no_repeat\nFight,Big,2,\"Die if (hp < 5), Flinch\",2\n,Small,1,attack,\n";
    desk.write("sheets/Patterns.csv", patterns);
    assert_mentions(&desk.prints("sim --why 0"), &["Die is skipped: its if needs hp 100 < 5"]);
    assert_mentions(&desk.prints("sim --why 30"), &["Big: no_repeat, 1 other pattern yet to end"]);
}

#[test]
fn a_patterns_lock_leads_to_its_cell() {
    let desk = Desk::with(&ORC);
    desk.write("sheets/Patterns.csv", "tree,id,steps,min_frames\nFight,Combo,\"attack, Flinch, Die\",25\n");
    assert_mentions(&desk.prints("sim --why 21"), &["Patterns.csv!D2 the pattern Combo 0..24\n"]);
}

#[test]
fn a_random_sequence_names_its_draw() {
    let desk = with_tree("T,0,RandomSequence,\n,1,Action,Jab\n,1,Action,Idle\n");
    assert_mentions(&desk.prints("sim --why 0"), &["is not next in the drawn order"]);
}

#[test]
fn a_cancel_shows_the_values_from_before_its_on_cancel() {
    let desk = with_tree("T,0,Dynamic,x > 5\n,1,Action,Idle\n,1,Action,Jab\n");
    desk.write("sheets/scenarios/M.csv", "tick,x\n3,9\n");
    assert_mentions(&desk.prints("sim"), &["cancelled at frame 3 as Dynamic's condition turns true: x 9 > 5"]);
}

#[test]
fn a_cancel_is_put_down_to_the_node_that_answered() {
    let rows = "T,0,ReactiveSequence,\n,1,Condition,x == 0\n,1,Cooldown,9\n,2,Condition,true\n,1,Action,Idle\n";
    assert_mentions(&with_tree(rows).prints("sim"), &["cancelled at frame 1 as the Cooldown at Trees.csv!C4 fails"]);
}
