//! The row under a header, where no number tells whether it is data.

use crate::Game;

/// Every table's first row is in doubt, and depends on another's.
fn game(descriptions: [&str; 5]) -> Game {
    let tables = [
        ("Monsters", "id : string¦tree", "Ogre¦Fight"),
        ("Blackboard", "name¦type¦default", "hp¦int"),
        ("Conditions", "id¦when", "Low¦hp < 5"),
        ("Actions", "id¦frames¦until", "Idle¦¦Low"),
        ("Patterns", "tree¦id¦when¦steps", "Fight¦Rest¦¦Idle"),
    ];
    tables.into_iter().zip(descriptions).fold(Game::empty(), |game, ((name, header, row), description)| {
        game.table(name, &format!("{header}\n{description}\n{row}").replace("\n\n", "\n"))
    })
}

fn assert_one_of_each(game: &Game) {
    let model = game.model();
    let counts = [model.monsters.len(), model.variables.len(), model.conditions.len(), model.actions.len()];
    assert_eq!((counts, model.trees.len()), ([1; 4], 1));
}

#[test]
fn first_rows_that_refer_to_each_other_are_data() {
    assert_one_of_each(&game([""; 5]));
    game([""; 5]).warnings(&[]);
}

#[test]
fn descriptions_are_skipped_even_where_they_name_each_other() {
    for descriptions in [
        [
            "monster¦tree",
            "variable¦type¦default",
            "condition¦variable",
            "action¦length¦condition",
            "tree¦pattern¦condition¦action",
        ],
        ["몬스터¦행동 트리", "변수¦타입¦기본값", "조건¦수식", "행동¦길이¦종료", "트리¦패턴¦조건¦행동"],
    ] {
        assert_one_of_each(&game(descriptions));
        game(descriptions).warnings(&[]);
    }
}

#[test]
fn a_first_row_that_others_need_has_its_error_reported() {
    let with = |table, rows| game([""; 5]).table(table, rows);
    with("Blackboard", "name¦type\nhp¦itn").errors(&[("Blackboard!B2", "`int`")]);
    with("Actions", "id¦until\nIdle¦Lwo").errors(&[("Actions!B2", "`Low`")]);
    with("Patterns", "tree¦id¦steps\nFight¦Rest¦Idel").errors(&[("Patterns!C2", "`Idle`")]);
    with("Patterns", "tree¦id¦steps\nFight¦Rest¦Idel\n¦Wait¦Idle").errors(&[("Patterns!C2", "`Idle`")]);
}

#[test]
fn a_first_row_that_could_be_data_is_never_skipped_in_silence() {
    for (table, row, cell) in [
        (0, "Imp¦Fihgt", "Monsters!B2"),
        (0, "Imp¦Unwritten", "Monsters!B2"),
        (1, "mana¦flaot", "Blackboard!B2"),
        (2, "Far¦distance > 5", "Conditions!B2"),
        (2, "Cornered¦wounded and alone", "Conditions!B2"),
        (2, "Alert¦is_alerted", "Conditions!B2"),
        (4, "Fight¦Flee¦Low¦Run", "Patterns!D2"),
        (4, "Fight¦Flee¦scared¦Run away", "Patterns!C2"),
    ] {
        let mut rows = [""; 5];
        rows[table] = row;
        assert_one_of_each(&game(rows));
        game(rows).warnings(&[(cell, "row 2 was taken for descriptions")]);
    }
}

#[test]
fn a_yes_or_a_no_is_data_in_the_wrong_spelling() {
    for answer in ["yes", "N", "예"] {
        let game = Game::new().table("Conditions", &format!("id¦when¦code\nSees¦¦{answer}"));
        game.errors(&[("Conditions!C2", "write TRUE or FALSE")]);
    }
    Game::new().table("Conditions", "id¦when¦code\ncondition¦formula¦yes or no").warnings(&[]);
}

#[test]
fn a_first_row_may_name_slots_flags_and_constants() {
    let game = Game::empty()
        .version_2()
        .table("Monsters", "id : string¦tree¦attack : string : ref Actions\nOgre¦Fight¦Slam")
        .table("Constants", "name¦type¦value\nhard¦bool¦TRUE")
        .table("Actions", "id¦frames¦flags\naction¦length¦flags\nSlam¦9¦armored")
        .table("Patterns", "tree¦id¦when¦steps\nFight¦Attack¦hard and not armored¦attack");
    game.reports(&[], |_| true);
    assert_eq!(game.model().variables.len(), 1);
}
