//! An action's times: `fps`, durations and clips.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::{Constant, Formula, Model, Window};

use crate::Game;

const HEADER: &str = "id¦fps¦frames¦min_frames¦cancel_windows¦marks¦clip\n\n";

fn slam(cells: &str) -> Game {
    let clip = "AnimationClip:\n  m_SampleRate: 12\n  m_AnimationClipSettings:\n    m_StartTime: 0\n    \
                m_StopTime: 0.33333334\n  m_Events:\n  - time: 0.25\n    functionName: hit\n";
    Game::new().table("Actions", &format!("{HEADER}Slam¦{cells}")).file("Slam.anim", clip)
}

fn ticks(model: &Model, monster: usize, formula: &Option<Formula>) -> i32 {
    let values = Values { stats: &model.monsters[monster].stats, ..Values::default() };
    let Some(Constant::Int(ticks)) = evaluate(model, &formula.as_ref().unwrap().value, values) else { panic!() };
    ticks
}

fn lengths(model: &Model) -> [i32; 2] {
    [&model.actions[0].frames, &model.actions[0].min_frames].map(|formula| ticks(model, 0, formula))
}

fn marks(model: &Model) -> Vec<(&str, u32)> {
    model.actions[0].marks.iter().map(|mark| (model.marks[mark.name].as_str(), mark.frame)).collect()
}

#[test]
fn fps_rounds_so_that_nothing_ends_early() {
    let model = slam("24¦21¦5¦17.., 5..7¦hit@10, sound @ 3").model();
    assert_eq!(lengths(&model), [27, 7]);
    assert_eq!(model.actions[0].cancel_windows, [Window { first: 7, last: Some(8) }, Window { first: 22, last: None }]);
    assert_eq!(marks(&model), [("sound", 3), ("hit", 12)]);
}

#[test]
fn a_fractional_fps_is_exact_for_numbers_and_for_stats() {
    let counts = [0, 1, 998, 999, 1000, 2997, 2998, 99_900, 999_000, 999_001];
    let rows: String = counts.iter().map(|count| format!("M{count}¦{count}¦Fight\n")).collect();
    let model = slam("29,97¦max_hp").table("Monsters", &format!("id : string¦max_hp : int¦tree\n{rows}")).model();
    for (monster, count) in counts.into_iter().enumerate() {
        let exact = u64::div_ceil(count * 3000, 2997) as i32;
        assert_eq!(ticks(&model, monster, &model.actions[0].frames), exact);
        assert_eq!(lengths(&slam(&format!("29.97¦{count}¦0")).model())[0], exact);
    }
    slam("29.97¦max_hp * 100000").errors(&[("Actions!C3", "too many to convert")]);
}

#[test]
fn durations_are_ticks_whatever_fps_says() {
    let stats = "id : string¦max_hp : int¦windup : duration¦tree\nOgre¦1¦500ms¦Fight";
    let model = slam("60¦2s¦windup * 2¦¦hit@1s").table("Monsters", stats).model();
    assert_eq!((lengths(&model), marks(&model)), ([60, 30], vec![("hit", 30)]));
    slam("60¦1s + 5").errors(&[("Actions!C3", "mixes")]);
}

#[test]
fn windows_are_merged_and_one_between_two_ticks_never_opens() {
    let windows = |cells| slam(cells).model().actions[0].cancel_windows.clone();
    assert_eq!(windows("¦20¦¦4..9, 2~5, 9..10"), [Window { first: 2, last: Some(10) }]);
    assert!(windows("60¦20¦¦5..5")[0].first > 10);
    slam("60¦20¦¦5..5").warnings(&[("Actions!E3", "between two ticks")]);
    slam("¦20¦12¦5..7, 15..").warnings(&[("Actions!E3", "before `min_frames`")]);
}

#[test]
fn times_must_fit_the_length_as_they_were_typed() {
    slam("¦20¦21¦15..21¦hit@20").errors(&[("Actions!D3", "21 frames"), ("Actions!E3", "past"), ("Actions!F3", "hit")]);
    slam("60¦21¦22¦¦hit@21").errors(&[("Actions!D3", "22 frames"), ("Actions!F3", "hit")]);
    slam("¦20¦20¦15..20¦hit@19").errors(&[]);
    slam("¦¦¦5..7").errors(&[("Actions!E3", "locked for ever")]);
    slam("¦twenty¦¦5..7").errors(&[("Actions!C3", "twenty")]);
    slam("0¦20¦¦7..5¦hit").errors(&[("Actions!B3", "above 0"), ("Actions!E3", "before"), ("Actions!F3", "hit@10")]);
}

#[test]
fn a_clip_supplies_frames_rate_and_marks_and_is_an_input() {
    let (project, _) = slam("¦¦2¦¦dust@0, hit@3¦Slam.anim").load();
    assert!(project.inputs.contains(&project.folder.join("Slam.anim")));
    let model = project.model.unwrap();
    assert_eq!((lengths(&model), marks(&model)), ([10, 5], vec![("dust", 0), ("hit", 7)]));
}

#[test]
fn cells_that_disagree_with_the_clip_name_both() {
    slam("24¦6¦5¦¦hit@2¦Slam.anim").errors(&[
        ("Actions!B3", "is 24, but the clip `Slam.anim` runs at 12"),
        ("Actions!C3", "is 6 frames (15 ticks), but the clip `Slam.anim` has 4"),
        ("Actions!D3", "is 5 frames (13 ticks), but the clip `Slam.anim` has 4"),
        ("Actions!F3", "`hit` on frame 3"),
    ]);
    let (project, diagnostics) = slam("¦¦¦5..7¦¦Gone.anim").load();
    assert_eq!(diagnostics.iter().count(), 1);
    assert!(project.inputs.contains(&project.folder.join("Gone.anim")));
}

#[test]
fn until_is_not_tested_on_entry_if_it_reads_a_signal_or_what_on_start_writes() {
    let model = Game::new()
        .table("Conditions", "id¦when\nHurt¦hit")
        .table("Actions", "id¦until¦on_start\nSlam¦hp < 5¦거리 = 1\nA¦Hurt\nB¦hp < 5¦hp = 9")
        .model();
    assert_eq!(model.actions.iter().map(|it| it.tests_until_on_entry).collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn the_help_for_a_late_mark_ends_the_error() {
    slam("¦¦¦¦dust@4¦Slam.anim").errors(&[("Actions!F3", "write `dust@3`, or lengthen the clip")]);
    slam("¦20¦¦¦dust@25").errors(&[("Actions!F3", "write `dust@19`, or raise `frames`")]);
    slam("¦0¦¦¦dust@0").errors(&[("Actions!F3", "remove it")]);
    slam("¦¦¦¦dust@3¦Slam.anim").errors(&[]);
}
