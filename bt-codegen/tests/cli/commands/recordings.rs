//! Recordings in `bt sim`, `bt view` and `bt scenario`.

use std::fs;
use std::sync::Arc;

use bt_live::recording::{Answer, Question, Recorder, Reply, StepKind};
use bt_rules::interpreter::{Agent, Context, Host, Output, Program};
use bt_rules::model::Constant;
use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::project::Project;

use super::games::{ORC, SCOUT};
use crate::{Desk, assert_mentions};

/// Plays the first monster of the desk's sheets as agent 7, and records it.
struct Server<'a> {
    desk: &'a Desk,
    agent: Agent,
    recorder: Recorder,
}

/// Its conditions hold from tick 5.
struct Leaves<'a>(&'a mut Vec<Answer>);

impl Host for Leaves<'_> {
    fn condition(&mut self, index: usize, cx: &Context) -> bool {
        let reply = if cx.now >= 5 { Reply::Success } else { Reply::Failure };
        self.0.push(Answer { question: Question::Condition, index, effects: Vec::new(), reply });
        reply == Reply::Success
    }
}

fn program(desk: &Desk) -> Arc<Program> {
    let model = Project::load(&desk.path("sheets"), &mut Diagnostics::default()).model.unwrap();
    Program::new(&model.into(), 0).into()
}

impl<'a> Server<'a> {
    fn new(desk: &'a Desk) -> Self {
        Self { desk, agent: Agent::new(&program(desk), 99), recorder: Recorder::new(0, None) }
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.step(StepKind::Tick, |agent, leaves, out| _ = agent.tick(leaves, out));
            self.recorder.end_tick();
        }
    }

    fn despawn(&mut self) {
        self.step(StepKind::Despawn, |agent, leaves, out| agent.despawn(leaves, out));
    }

    fn step(&mut self, kind: StepKind, step: impl FnOnce(&mut Agent, &mut Leaves, &mut Output)) {
        let (Self { agent, recorder, .. }, mut out) = (self, Output::default());
        let answers = recorder.begin_step(7, &agent.program, &agent.variables, || agent.clone());
        step(agent, &mut Leaves(answers), &mut out);
        recorder.end_step(7, &agent.variables, kind, out.events.into_iter());
    }

    fn save(mut self) {
        fs::write(self.desk.path("boss.btr"), self.recorder.save()).unwrap();
    }
}

/// The orc is recorded from tick 25, in its second Slam. It is hit on tick 30, and taken away before tick 40.
fn orc_in_mid_fight() -> Desk {
    let desk = Desk::with(&ORC);
    let mut server = Server::new(&desk);
    server.play(25);
    server.recorder = Recorder::new(1000, None);
    server.play(5);
    server.agent.variables[1] = Constant::Bool(true);
    server.play(10);
    server.despawn();
    server.save();
    desk
}

#[test]
fn a_recording_plays_with_its_own_sheets_from_where_it_began() {
    let desk = orc_in_mid_fight();
    fs::remove_dir_all(desk.path("sheets")).unwrap();
    let events = [
        "30 mark Slam",
        "32 cancel Slam",
        "32 start Flinch",
        "36 done Flinch",
        "36 start Slam",
        "40 cancel Slam",
        "40 despawn",
    ];
    assert_eq!(desk.events("sim boss.btr"), events);
    let lines = [
        "take 1 (agent 7, from world tick 1000)",
        "at frame 4 by the game",
        "The events are those that were recorded.",
    ];
    assert_mentions(&desk.prints("sim boss.btr"), &lines);
    assert_mentions(
        &desk.prints("sim boss.btr --why 1s"),
        &["Hurt is ready (hit and not armored), but Slam is locked until frame 12"],
    );
    assert_mentions(
        &desk.says(2, "sim boss.btr --why 3"),
        &["tick 3 was not recorded", "take 1: Orc, agent 7, ticks 25..40"],
    );
    assert_mentions(&desk.says(2, "sim boss.btr --agent 8"), &["no such take"]);
    desk.says(0, "view boss.btr");
    assert_mentions(&desk.read("view.html"), &["boss.btr, take 1"]);
}

#[test]
fn edited_sheets_show_where_the_fight_goes_differently() {
    let desk = orc_in_mid_fight();
    desk.edit("sheets/Actions.csv", "Flinch,,4", "Flinch,,6");
    let lines = [
        "goes differently from tick 36.",
        "recorded: Flinch is done at frame 4, Slam starts",
        "now: Flinch is playing (frame 4)",
    ];
    assert_mentions(&desk.prints("sim --recording boss.btr"), &lines);
    assert!(desk.events("sim --recording boss.btr").contains(&"36 difference".into()));
}

#[test]
fn each_take_plays_with_the_sheets_of_its_time() {
    let desk = Desk::with(&ORC);
    let mut server = Server::new(&desk);
    server.play(15);
    desk.edit("sheets/Actions.csv", "hit@10", "hit@3");
    server.agent.move_to(&program(&desk));
    server.play(10);
    server.save();
    assert_eq!(
        desk.events("sim boss.btr"),
        ["0 start Slam", "10 mark Slam", "20 done Slam", "20 start Slam", "23 mark Slam"]
    );
    assert_mentions(&desk.prints("sim boss.btr --why 22"), &["take 2", "hit@3"]);
}

#[test]
fn a_file_that_is_cut_anywhere_plays_up_to_the_cut_or_says_why_not() {
    let desk = orc_in_mid_fight();
    let (bytes, whole) = (fs::read(desk.path("boss.btr")).unwrap(), desk.events("sim boss.btr"));
    fs::write(desk.path("cut.btr"), &bytes[..bytes.len() - 1]).unwrap();
    assert_eq!(desk.events("sim cut.btr"), whole[..5]);
    assert_mentions(&desk.says(0, "sim cut.btr"), &["the recording is cut off"]);
    fs::write(desk.path("cut.btr"), &bytes[..3]).unwrap();
    assert_mentions(&desk.says(1, "sim cut.btr"), &["cut off or damaged before its first tick"]);
    desk.write("cut.btr", "tick,hp\n");
    assert_mentions(&desk.says(1, "sim --recording cut.btr"), &["this is not a recording"]);
}

#[test]
fn a_fight_from_its_start_becomes_a_scenario_that_stands_alone() {
    let desk = Desk::with(&SCOUT);
    let mut server = Server::new(&desk);
    server.play(8);
    server.agent.variables[0] = Constant::Int(-3);
    server.play(30);
    server.save();
    desk.says(0, "scenario boss.btr");
    assert_eq!(desk.files("sheets/scenarios").len(), 1);
    let csv = "tick,steps,Sees,Lunge,Patrol,expect\n0,,false,,,\n5,,true,,,Lunge\n8,-3,,,,\n35,,,,,Lunge\n";
    assert_eq!(desk.read("sheets/scenarios/Scout.boss.csv"), csv);
    assert_mentions(&desk.prints("test"), &["1 passed"]);
    assert_mentions(&desk.says(2, "scenario boss.btr"), &["can't write", "--out"]);
}

#[test]
fn a_fight_from_its_middle_becomes_a_test_that_an_edit_can_fail() {
    let desk = orc_in_mid_fight();
    assert_mentions(&desk.says(0, "scenario boss.btr sheets"), &["Orc.boss.btr beside the scenario"]);
    fs::remove_file(desk.path("boss.btr")).unwrap();
    assert_mentions(&desk.prints("test"), &["ok scenarios/Orc.boss.csv (6 expectations)"]);
    assert_mentions(&desk.prints("balance --monster Elite"), &["ticks, scenarios/Orc.csv\n"]);
    desk.edit("sheets/Actions.csv", "Flinch,,4", "Flinch,,6");
    assert_mentions(&desk.says(1, "test"), &["expected `Slam` on tick 36, but Flinch is playing"]);
}

#[test]
fn a_key_is_never_taken_for_a_path() {
    let desk = Desk::with(&SCOUT);
    desk.edit("sheets/Monsters.csv", "Scout", "a/Scout");
    let mut server = Server::new(&desk);
    server.play(8);
    server.save();
    assert_mentions(&desk.says(2, "scenario boss.btr"), &["no file can be named after `a/Scout`"]);
    desk.says(0, "scenario boss.btr --out bug.csv");
    assert_mentions(&desk.prints("test --monster a/Scout --scenario bug.csv"), &["1 passed"]);
}
