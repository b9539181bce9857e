//! An interpreted agent explains itself, and saves itself, exactly as a compiled one does.

use bt_rules::interpreter::{Brain, Output};
use bt_runtime::__private::compiled_event;
use bt_runtime::{Agent, Events, Named};
use fastrand::Rng;

use crate::fight::{self, Input};
use crate::interpreted::{self, Leaves, assert_variables};
use crate::random::{Game, Monster, Weather};

fn compare(monster: Monster, rng: &mut Rng) {
    let seed = rng.u64(..);
    let (mut compiled, mut interpreted) = (Agent::<Game>::new(monster, seed), interpreted::agent(monster, seed));
    for tick in 0..150 {
        let (input, weather) = (Input::random(rng), Weather { omen: rng.bool() });
        input.write(compiled.blackboard_mut());
        interpreted.variables[input.variable] = input.value;

        let (mut events, mut notes) = (Events::new(), Vec::new());
        let (mut leaves, mut out) = (Leaves::<true>::new(weather), Output::default());
        let statuses = [compiled.trace(&weather, &mut events, &mut notes), interpreted.tick(&mut leaves, &mut out)];
        out.writes.into_iter().for_each(|write| write.apply(&mut interpreted.variables));

        let found: Vec<_> = notes.iter().map(|note| (note.node as usize, note.finding, note.events)).collect();
        let due: Vec<_> = leaves.notes.iter().map(|&(node, finding, _, events)| (node, finding, events)).collect();
        assert_eq!((found, statuses[0]), (due, statuses[1]), "{monster:?}, tick {tick}");
        notes.iter().zip(&leaves.notes).for_each(|(note, due)| assert_variables(&note.blackboard, &due.2, monster));
        assert!(events.drain().map(|event| event.kind).eq(out.events.into_iter().map(compiled_event)));

        let mut brain = Vec::new();
        interpreted.brain.save(&interpreted.program, false, &mut brain);
        let field = postcard::to_allocvec(&brain).unwrap();
        assert!(compiled.snapshot().windows(field.len()).any(|it| it == field), "{monster:?}, tick {tick}");
        interpreted.brain = Brain::load(&interpreted.program, interpreted.now, &brain, None).unwrap();
    }
}

#[test]
fn traces_results_and_saved_brains_are_the_interpreters() {
    let mut rng = Rng::with_seed(fight::seed());
    Monster::ALL.repeat(4).into_iter().for_each(|monster| compare(monster, &mut rng));
}
