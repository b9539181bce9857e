//! The expression language: values, spellings and messages.

use bt_rules::eval::{Values, evaluate};
use bt_rules::model::Constant::{self, Bool, Float, Int, Member};
use bt_rules::model::{Assignment, Expr, Model, Statement, Type};
use bt_sheets::diagnostic::Diagnostics;
use bt_sheets::formula::{Reader, print, print_with_values};

use crate::Game;

pub const VALUES: Values = Values {
    stats: &[Some(Int(1000)), Some(Float(2.5))],
    variables: &[Int(280), Float(7.5), Bool(true), Member(0, 1)],
    previous: &[Int(300), Float(8.0), Bool(false), Member(0, 0)],
};

pub fn model() -> Model {
    Game::new().table("Conditions", "id¦when¦code\nLow¦hp < 300\nSees¦¦TRUE").model()
}

pub fn read(model: &Model, text: &str, ty: Type) -> Result<Expr, String> {
    let mut diagnostics = Diagnostics::default();
    Reader::new(model).read(text, ty, &model.monsters[0].at, &mut diagnostics).ok_or_else(|| diagnostics.to_string())
}

fn assert_values(cases: &[(&str, Constant)]) {
    let model = model();
    for &(text, wanted) in cases {
        assert_eq!(evaluate(&model, &read(&model, text, wanted.ty()).unwrap(), VALUES), Some(wanted), "{text}");
    }
}

#[test]
fn arithmetic_saturates_and_never_truncates() {
    assert_values(&[
        ("1 + 2 * 3 - 4", Int(3)),
        ("10 - 2 - 3", Int(5)),
        ("7 / 2", Float(3.5)),
        ("hp / 0", Float(0.0)),
        ("2147483647 + hp", Int(i32::MAX)),
        ("-2147483648 - 1", Int(i32::MIN)),
        ("abs(-2147483648)", Int(i32::MAX)),
        ("max_hp * 30% - 5", Float(295.0)),
        ("30% * 10", Float(3.0)),
        ("floor(2000000000 * 50%)", Int(1_000_000_000)),
        ("round(2.5) + round(-2.5) * 10", Int(-27)),
        ("floor(-0.5)", Int(-1)),
        ("mod(-7, 3)", Int(2)),
        ("mod(7, -3)", Int(-2)),
        ("mod(7, 0)", Int(0)),
        ("mod(-2147483648, -1)", Int(0)),
        ("mod(거리, 2)", Float(1.5)),
        ("MIN(hp, 거리, 9)", Float(7.5)),
        ("if(hit, 1, 2.5)", Float(1.0)),
    ]);
}

#[test]
fn conditions_are_written_as_in_code_or_as_in_a_spreadsheet() {
    let holding = [
        "hp = 280 && hp == 280 AND hp <> 1 and hp != 1",
        "=hp<prev(hp)",
        "false and false or TRUE",
        "not hp > 300 && !!hit",
        "AND(hit, Or(false, Low), NOT(false))",
        "phase = Angry && Calm = prev(phase) && phase == Phase.Angry && phase != Phase::Calm",
        "거리 ≥ 7.5;",
        "Sees || hit",
    ];
    assert_values(&holding.map(|text| (text, Bool(true))));
}

#[test]
fn a_number_alone_is_read_as_in_any_number_column() {
    assert_values(&[
        ("0,8", Float(0.8)),
        ("30%", Float(0.3)),
        ("12.0", Int(12)),
        ("1,000", Int(1000)),
        ("= 12", Int(12)),
        ("0.1s", Int(3)),
        ("1,5s", Int(45)),
        ("810 ms", Int(25)),
        ("1s + 100MS", Int(33)),
    ]);
}

#[test]
fn draws_and_rust_conditions_have_no_value() {
    let model = model();
    for text in ["chance(20%)", "random(1, 6) > 3", "Sees && hit"] {
        assert_eq!(evaluate(&model, &read(&model, text, Type::Bool).unwrap(), VALUES), None, "{text}");
    }
}

#[test]
fn each_mistake_is_underlined_and_has_a_suggestion() {
    let model = model();
    for (text, ty, underlined, help) in [
        ("hp < max_hpp", Type::Bool, "max_hpp", "`max_hp`"),
        ("HP < 3", Type::Bool, "HP", "`hp`"),
        ("hp <= 80%", Type::Bool, "80%", "`max_hp * 80%`"),
        ("hp + 1", Type::Bool, "hp + 1", "> 0"),
        ("hp / 2", Type::Int, "hp / 2", "`round(hp / 2)`"),
        ("1.5", Type::Int, "1.5", "`1.5s`"),
        ("1,234", Type::Float, "1,234", "`1234` or `1.234`"),
        ("min(reach, 0,8)", Type::Float, "0,8", "`0.8`"),
        ("hp % 2 = 0", Type::Bool, "%", "mod(a, b)"),
        ("1 < hp < 5", Type::Bool, "<", "and"),
        ("hit & Low", Type::Bool, "&", "&&"),
        ("prev(hit)", Type::Bool, "hit", "signal"),
        ("prev(max_hp) > 0", Type::Bool, "max_hp", "Blackboard"),
        ("chance(20)", Type::Bool, "20", "chance(20%)"),
        ("flor(reach)", Type::Int, "flor", "`floor`"),
        ("abs(1, 2)", Type::Int, "abs(1, 2)", "abs(x)"),
        ("phase = 5", Type::Bool, "5", "`Calm`"),
        ("phase = Angyr", Type::Bool, "Angyr", "`Angry`"),
        ("phase > Calm", Type::Bool, "phase > Calm", "`==`"),
        ("hp > 3000000000", Type::Bool, "3000000000", "2147483647"),
    ] {
        let report = read(&model, text, ty).unwrap_err();
        let lines: Vec<_> = report.lines().collect();
        let (first, last) = (lines[4].find('^').unwrap(), lines[4].rfind('^').unwrap());
        assert_eq!(&lines[3][first..=last], underlined, "{report}");
        assert!(lines[5].contains(help), "{report}");
    }
}

#[test]
fn printing_gives_designers_text_with_values_on_request() {
    let model = model();
    let text = "(hp < max_hp * 30% || !hit) && 거리 - (reach - 1) <= 5 && phase != Calm && chance(20%)";
    assert_eq!(print(&model, &read(&model, text, Type::Bool).unwrap()), text);
    let hurt = read(&model, "hp<300 and hp<prev(hp) and Sees", Type::Bool).unwrap();
    assert_eq!(print_with_values(&model, &hurt, VALUES), "hp 280 < 300 and hp 280 < prev(hp) 300 and Sees");
}

#[test]
fn effects_end_at_a_semicolon_or_a_line_break() {
    let model = Game::new()
        .table("Actions", "id¦frames¦on_done\nSlam¦1¦hit = hp = 2↵거리 -= 1; RESET 2nd phase; Despawn;")
        .table("Patterns", "tree¦id¦priority¦steps\nFight¦A¦1¦Slam, 2nd phase\n2nd phase¦A¦1¦Slam")
        .model();
    let effects = &model.actions[0].on_done.as_ref().unwrap().value;
    assert!(matches!(effects[0], Statement::Assign { variable: 2, how: Assignment::Set, value: Expr::Binary(..) }));
    let approach = Statement::Assign { variable: 1, how: Assignment::Subtract, value: Expr::Constant(Float(1.0)) };
    assert_eq!(effects[1..], [approach, Statement::Reset(1), Statement::Despawn]);
}

#[test]
fn a_member_of_two_enums_takes_the_type_of_what_it_meets() {
    let game = Game::new()
        .table("Enums", "enum : string¦member : string¦value : int\nA¦None¦0\nB¦Some¦1\nB¦None¦7")
        .table("Blackboard", "name¦type¦default\na¦Enum<A>¦None\nb¦enum <B>¦7");
    let model = game.model();
    assert_eq!(model.variables[1].default, Expr::Constant(Member(1, 1)));
    assert_eq!(print(&model, &read(&model, "None = b", Type::Bool).unwrap()), "B.None == b");
    assert!(read(&model, "None = None", Type::Bool).unwrap_err().contains("`A.None`"));
}

#[test]
fn a_draw_keeps_its_place_when_rows_move_and_shares_it_with_no_other() {
    let draws = |rows: &str| {
        let model = Game::new().table("Patterns", &format!("tree¦id¦priority¦when¦steps\n{rows}")).model();
        let pattern = model.trees[0].patterns().iter().find(|pattern| pattern.name == "A").unwrap();
        let others = model.trees[0].formulas().flat_map(|formula| formula.value.operands().to_vec());
        (pattern.when.clone().unwrap().value, others.collect::<Vec<_>>())
    };
    let (a, b) = ("Fight¦A¦1¦chance(5%) or chance(5%)¦Slam\n", "Fight¦B¦1¦chance(5%) or chance(5%)¦Slam\n");
    let (first, all) = draws(&[a, b].concat());
    assert_eq!(first, draws(&[b, a].concat()).0);
    assert!(all.iter().all(|draw| all.iter().filter(|&other| other == draw).count() == 1));
}
