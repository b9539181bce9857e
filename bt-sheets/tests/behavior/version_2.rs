//! What version 2 adds to expressions, actions, variables and patterns.

use bt_rules::model::{Constant, Expr, Model, Scope, Statement, Step, Type, Window};
use bt_sheets::diagnostic::{Diagnostics, Location};
use bt_sheets::formula::{Reader, print};

use crate::Game;

fn game() -> Game {
    let variables = "name¦type¦default¦scope\nhp¦int¦max_hp\nhit¦bool¦¦signal\ntarget¦id\nrival¦id¦none";
    Game::new()
        .version_2()
        .table("Blackboard", variables)
        .table("Actions", "id¦frames¦flags\nSlam¦20¦armored\nIdle")
        .table("Constants", "name¦type¦value\nmelee¦int¦5\nbeat¦duration¦1s\nmotto¦string¦hi\nstart¦Enum<Phase>¦Angry")
}

fn printed(model: &Model) -> Vec<String> {
    model.trees[0].formulas().map(|formula| print(model, &formula.value)).collect()
}

#[test]
fn constants_are_read_wherever_stats_are() {
    assert_eq!(printed(&game().tree("Condition hp < melee and start = Calm").model()), ["hp < 5 && Angry == Calm"]);
    let model = game().table("Actions", "id¦fps¦frames¦min_frames\nSlam¦15¦beat¦melee").model();
    let ticks = [&model.actions[0].frames, &model.actions[0].min_frames].map(|it| it.clone().unwrap().value);
    assert_eq!(ticks, [30, 10].map(|it| Expr::Constant(Constant::Int(it))));
    game().tree("Condition motto = 1").errors(&[("Trees!D2", "not a number")]);
    game().tree("Set melee = 1").errors(&[("Trees!D2", "not a variable")]);
    game().table("Constants", "name¦type¦value\nhp¦int¦5").errors(&[("Constants!A2", "name of the variable")]);
    game().table("Constants", "name¦type¦value\nfar¦int¦x").tree("Wait far").errors(&[("Constants!C2", "")]);
}

#[test]
fn flags_are_variables_with_ranges_in_ticks() {
    let model =
        game().table("Actions", "id¦frames¦fps¦flags\nSlam¦60¦15¦armored; open @ 15..40, open@50.., 무적@3").model();
    let flags = model.actions[0].flags.iter().map(|flag| (model.variables[flag.variable].name.as_str(), flag.window));
    let window = |first, last| Window { first, last };
    assert_eq!(
        Vec::from_iter(flags),
        [
            ("armored", window(0, None)),
            ("open", window(30, Some(80))),
            ("open", window(100, None)),
            ("무적", window(6, Some(6)))
        ]
    );
    assert_eq!(model.variables.iter().filter(|it| it.scope == Scope::Flag).count(), 3);
}

#[test]
fn a_flag_has_a_name_of_its_own_and_cannot_be_assigned() {
    let with = |flags: &str| game().table("Actions", &format!("id¦frames¦flags\nSlam¦20¦{flags}"));
    for (flags, part) in [
        ("super armor", "not a flag"),
        ("open@", "not a flag"),
        ("open@9..5", "ends before"),
        ("open@5-9", "`5..7`"),
        ("open@5..21", "past the end"),
        ("hit", "name of the variable"),
        ("maxHp", "`max_hp` in code"),
    ] {
        with(flags).errors(&[("Actions!C2", part)]);
    }
    let many = |count| with(&(0..count).map(|it| format!("f{it},")).collect::<String>());
    many(64).errors(&[]);
    many(65).errors(&[("Actions!C2", "64 names of flags")]);
    game().tree("Set armored = true").errors(&[("Trees!D2", "is a flag")]);
    game().tree("Repeat if(armored, 1, 2)\n Action Slam").errors(&[("Trees!D2", "is a flag")]);
}

#[test]
fn the_size_of_a_pack_is_a_variable_only_if_it_is_read() {
    let scopes = |game: Game| Vec::from_iter(game.model().variables.iter().skip(4).map(|it| it.scope));
    assert_eq!(scopes(game()), [Scope::Flag]);
    assert_eq!(scopes(game().tree("Wait Pack_Size()")), [Scope::Flag, Scope::PackSize]);
    let beside_a_stat = game().table("Monsters", "id¦max_hp : int¦pack_size : int¦tree\nOgre¦1¦3¦Fight");
    assert_eq!(printed(&beside_a_stat.tree("Condition pack_size() < pack_size").model()), ["pack_size() < pack_size"]);
    for (outline, part) in [
        ("Set pack_size() = 1", "can't be changed"),
        ("Wait pack_size", "`pack_size()`"),
        ("Wait pack_size(1)", "these arguments"),
        ("Repeat pack_size()\n Action Slam", "fixed for each monster"),
    ] {
        game().tree(outline).errors(&[("Trees!D2", part)]);
    }
}

#[test]
fn an_id_is_only_copied_and_compared() {
    let model =
        game().tree("Sequence\n Condition None = target or prev(target) != rival\n Set rival = if(hit, target, none)");
    assert_eq!(printed(&model.model()), ["none == target || prev(target) != rival"]);
    for (outline, part) in [
        ("Condition target > rival", "no order"),
        ("Condition target", "`target != none`"),
        ("Condition target = 0", "or `none`"),
        ("Wait target + 1", "copied or compared"),
        ("Set target += rival", "can't be added to"),
        ("Set hp = none", "is an id"),
    ] {
        game().tree(outline).errors(&[("Trees!D2", part)]);
    }
    let with_member = game().table("Enums", "enum¦member¦value\nPhase¦None¦0\nPhase¦Angry¦1");
    assert_eq!(
        printed(&with_member.tree("Condition None = target and start = None").model()),
        ["none == target && Angry == None"]
    );
}

#[test]
fn each_tick_is_for_a_variable_of_one_agent_and_asks_no_rust_code() {
    let with = |rows: &str| {
        Game::new()
            .version_2()
            .table("Conditions", "id¦code\nSees¦TRUE")
            .table("Monsters", "id¦pace : int : optional¦tree\nOgre¦1¦Fight\nImp¦¦Fight")
            .table("Blackboard", &format!("name¦type¦scope¦each_tick¦sync\n\n{rows}"))
    };
    let model = with("a¦int¦¦random(1, 9)¦TRUE\nb¦int¦¦random(1, 9)").model();
    let [a, b] = [0, 1].map(|index| &model.variables[index]);
    assert!(a.sync && !b.sync && a.each_tick.as_ref().unwrap().value != b.each_tick.as_ref().unwrap().value);
    with("a¦int¦signal¦1").errors(&[("Blackboard!D3", "a signal")]);
    with("a¦int¦group¦1").errors(&[("Blackboard!D3", "a pack")]);
    with("a¦bool¦¦Sees").errors(&[("Blackboard!D3", "a `code` condition")]);
    with("a¦int¦¦a / 2").errors(&[("Blackboard!D3", "`round(")]);
    with("a¦int¦¦a + pace").errors(&[("Monsters!B3", "Blackboard.csv!D3")]);
    with("a¦int¦¦¦yes").errors(&[("Blackboard!E3", "TRUE or FALSE")]);
}

#[test]
fn a_step_may_have_a_condition() {
    let with = |steps: &str| {
        game()
            .table("Actions", "id¦frames\nSlam¦5\nFlee if hurt¦5")
            .table("Patterns", &format!("tree¦id¦priority¦steps\nFight¦A¦0¦{steps}"))
    };
    let model = with("Slam if (min(hp, 3) > 1), Flee if hurt, Flee if hurt IF(hit), Slam if (hit) or (hp < 3)").model();
    let pattern = &model.trees[0].patterns()[0];
    assert_eq!(pattern.steps.value, [0, 1, 1, 0].map(Step::Action));
    assert_eq!(
        Vec::from_iter(pattern.step_conditions.iter().map(|it| it.as_ref().map(|it| it.text.as_str()))),
        [Some("min(hp, 3) > 1"), None, Some("hit"), Some("(hit) or (hp < 3)")]
    );
    for (steps, part) in [
        ("Slam if", "a condition after it"),
        ("Slam, if (hit)", "a step before it"),
        ("Slma if (hit)", "`Slam`"),
        ("Slam if (hp)", "true or false"),
        ("Slam if (hit, Slam", "expected `)`"),
    ] {
        with(steps).errors(&[("Patterns!D2", part)]);
    }
}

#[test]
fn reset_all_timers_and_random_sequences() {
    let model =
        game().tree("RandomSequence\n Set Reset All\n Timeout random(1s, 3s)\n  Cooldown hp\n   Action Slam").model();
    assert_eq!(model.trees[0].effects().next().unwrap().value, [Statement::ResetAll]);
    assert_eq!(printed(&model), ["random(30, 90)", "hp"]);
    game().table("Patterns", "tree¦id¦steps¦no_repeat\nFight¦A¦Slam¦-1").errors(&[("Patterns!D2", "negative")]);
}

#[test]
fn the_order_of_patterns_is_not_that_of_their_rows() {
    let order = |rows: &[&str]| {
        let table = format!("tree¦id¦priority¦steps¦cancel_when¦cancel_to\n{}", rows.join("\n"));
        let model = game().table("Patterns", &table).model();
        Vec::from_iter(model.trees[0].patterns().iter().map(|it| (it.name.clone(), it.cancel_to)))
    };
    let [a, b, c] = ["Fight¦A¦0¦Slam", "Fight¦B¦0¦Slam¦hit¦A", "Fight¦C¦1¦Slam"];
    assert_eq!(order(&[a, b, c]), [("C".into(), None), ("A".into(), None), ("B".into(), Some(1))]);
    assert_eq!(order(&[b, c, a]), order(&[a, b, c]));
}

#[test]
fn an_actions_own_numbers_are_kept_for_balancing() {
    let header = "id¦frames¦damage : int¦stun : float : optional¦shake : int : client¦note : string";
    let model = game().table("Actions", &format!("{header}\nSlam¦20¦7¦¦1¦x")).model();
    assert_eq!(
        (model.action_columns, &model.actions[0].columns[..]),
        (vec!["damage".into(), "stun".into()], &[Some(7.0), None][..])
    );
}

#[test]
fn a_scenario_reads_parts_of_cells_with_every_name() {
    let model = game().model();
    let read = |text: &str, start, ty, column| {
        let at = Location::file("Ogre.csv").with_cell(1, column);
        Reader::new(&model).read_part(text, start..text.len(), ty, &at, &mut Diagnostics::default()).unwrap()
    };
    let condition = read("when armored and target = none and pack_size() < melee", 4, Type::Bool, 0);
    assert_eq!(print(&model, &condition), "armored && target == none && 1 < 5");
    assert_ne!(read("+= random(1, 5)", 2, Type::Int, 1), read("+= random(1, 5)", 2, Type::Int, 2));
}
