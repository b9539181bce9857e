//! Seeded random expressions and cells.

use bt_rules::eval::evaluate;
use bt_rules::model::Type;
use bt_sheets::formula::print;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::Game;
use crate::expressions::{VALUES, model, read};

fn for_random<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let passes = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, passes).unwrap();
}

fn soup() -> impl Strategy<Value = String> {
    const PIECES: &str = "hp 거리 hit phase Calm Phase Low Slam Fight max_hp min mod if prev chance random reset despawn \
        success and not true ( ) ( ) [ ] , ; . .. ~ @ % ! + - * / = == += < >= && | 0 1 2.5 1e 1e999 99999999999 s ms é";
    let pieces: Vec<_> = PIECES.split(' ').chain([" ", " ", "\n"]).map(str::to_owned).collect();
    let piece = prop_oneof![20 => select(pieces), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..10).prop_map(|pieces| pieces.concat())
}

/// Fills the `#`s of one of `forms` with `parts`.
fn filled(forms: &'static [&'static str], parts: BoxedStrategy<String>) -> impl Strategy<Value = String> {
    (select(forms), [parts.clone(), parts.clone(), parts])
        .prop_map(|(form, parts)| parts.iter().fold(form.to_owned(), |text, part| text.replacen('#', part, 1)))
}

fn number() -> BoxedStrategy<String> {
    const LEAVES: &[&str] =
        &["hp", "거리", "reach", "prev(hp)", "0", "3", "100", "2.0", "0.25", "1e12", "2s", "(30%)", "2147483647"];
    const FORMS: &[&str] = &[
        "# + #",
        "# - #",
        "# * #",
        "# / #",
        "(#)",
        "-#",
        "(#) * 30%",
        "(#)%",
        "min(#, #, #)",
        "max(#, #)",
        "abs(#)",
        "mod(#, #)",
        "round(#)",
        "floor(#)",
        "if(hit, #, #)",
    ];
    select(LEAVES).prop_map(str::to_owned).prop_recursive(5, 32, 2, |inner| filled(FORMS, inner)).boxed()
}

fn condition() -> impl Strategy<Value = String> {
    let names = select(&["hit", "Low", "Sees", "true", "(phase = Calm)"][..]).prop_map(str::to_owned);
    let comparisons = filled(&["(# + 0.5 < #)", "(거리 = #)", "(1 * # >= reach)", "(round(#) <> floor(#))"], number());
    let comparisons = comparisons.prop_filter("an int and a bare percentage", |text| !text.contains("%))"));
    prop_oneof![names, comparisons].prop_recursive(4, 16, 2, |inner| {
        filled(&["# and #", "# || #", "(#)", "!#", "((#) = (#))", "if(#, #, #)"], inner)
    })
}

#[test]
fn any_text_gives_an_expression_or_a_message() {
    let model = model();
    for_random(
        4000,
        (soup(), select(vec![Type::Int, Type::Float, Type::Bool, Type::Enum(0)])),
        |(text, ty)| match read(&model, &text, ty) {
            Ok(expr) => assert!(evaluate(&model, &expr, VALUES).is_none_or(|value| value.ty() == ty)),
            Err(report) => assert!(report.starts_with("error")),
        },
    );
}

#[test]
fn a_printed_expression_reads_back_the_same() {
    let model = model();
    let typed = prop_oneof![number().prop_map(|it| (it, Type::Float)), condition().prop_map(|it| (it, Type::Bool))];
    for_random(300, typed, |(text, ty)| {
        let expr = read(&model, &text, ty).unwrap();
        let printed = print(&model, &expr);
        assert_eq!(read(&model, &printed, ty).unwrap(), expr, "{text} was printed as {printed}");
    });
}

#[test]
fn any_text_in_any_cell_gives_a_model_or_an_error() {
    let nodes = select(vec!["Parallel", "RandomSelector", "Set", "Repeat", "Subtree", "Dynamic"]);
    for_random(80, (soup(), nodes, -1..3), |(text, node, depth)| {
        let cells = |count| format!("¦{}", text.replace('\n', "↵")).repeat(count);
        let (project, diagnostics) = Game::new()
            .table("Actions.More", &format!("id¦fps¦frames¦min_frames¦cancel_windows¦marks¦on_done\nA¦24{}", cells(5)))
            .table("Patterns.More", &format!("tree¦id¦priority¦steps¦weight¦cancel_to\nMore¦A{}", cells(4)))
            .table("Blackboard.More", &format!("name¦type¦default\nx{}", cells(2)))
            .table("Trees", &format!("tree¦depth¦node¦arg\nT¦0¦{node}{}\n¦{depth}¦Action¦Slam", cells(1)))
            .load();
        assert_eq!(project.model.is_none(), diagnostics.has_errors());
    });
}
