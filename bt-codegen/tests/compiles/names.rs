//! Awkward names, each in every place where a designer can put one.

use crate::Game;

/// Names that an expression can read. No two are one identifier.
const WORDS: &str = "type Self super crate fn match gen async mod Option Some None Result Ok Vec String Default Copy \
    Sized core std bt bt_runtime i32 u32 f32 bool str Game Context Blackboard Stats Monster Action Mark AnyBrain Leaves \
    Previous Root Play Set Sequence Reactive Pattern Value Output Error L A_L_L N_A_M_E_S L_A_N_E_S actions \
    conditions trees variables parts aux tables enums cx new name row index get holds min __cooldown_groups _1 x x2 XCheck \
    XRow 체력 공격1 공격l 악기 아끼 ㅋㅋ α Ж 力 é ß ǅ";

/// Names for what no expression reads.
const PHRASES: [&str; 9] = ["1st", "2 단계", "fire ball!", "a\"b", "c\\", "*/ {z}", "😀", "\u{202E}q", "`k`"];

/// A name can't be two things of one kind, so it takes several games to give each every part.
fn game(turn: usize) -> Game {
    let mut game = Game::default();
    game.row("Blackboard", "name¦type¦scope").row("Conditions", "id¦when¦code").row("Enums", "enum¦member");
    game.row("Actions", "id¦frames¦marks¦until¦code").row("Trees", "tree¦depth¦node¦arg");
    game.row("Patterns", "tree¦id¦when¦steps¦cooldown¦cooldown_group");
    game.row("Actions", "Rest¦3").row("Blackboard", "count¦int").row("Blackboard", "mood¦Enum<Mood>");

    let (mut stats, mut uses) = (Vec::new(), Vec::new());
    for (index, word) in WORDS.split(' ').enumerate() {
        let (part, scope) = (index + turn, ["agent", "group"][index / 4 % 2]);
        game.row("Enums", format!("{word}¦Member"));
        let tab = if ["Blackboard", "actions", "conditions", "trees"].contains(&word) { "Data" } else { word };
        game.row(&format!("{word} - {tab}"), format!("{word} : Enum<{word}>"));
        let (condition, effect) = match part % 4 {
            0 => {
                game.row("Blackboard", format!("{word}¦Enum<{word}>¦{scope}"));
                (format!("{word} = prev({word})"), format!("{word} = {word}"))
            }
            1 => {
                stats.push(format!("{word} : int"));
                (format!("{word} > count"), format!("count += {word}"))
            }
            2 => {
                game.row("Conditions", format!("{word}¦{}", ["count > 1¦", "¦TRUE"][index / 4 % 2]));
                (word.to_owned(), "count = 0".to_owned())
            }
            _ => {
                game.row("Enums", format!("Mood¦{word}"));
                (format!("mood = {word}"), format!("mood = {word}"))
            }
        };
        uses.push((word, condition, effect));
    }
    uses.extend(PHRASES.map(|phrase| (phrase, "count > 0".to_owned(), "count = 1".to_owned())));

    game.row("Monsters", format!("id : string¦tree¦{}", stats.join("¦")));
    for (index, (name, condition, effect)) in uses.iter().enumerate() {
        let tree = if (index + turn).is_multiple_of(3) { format!("Owner{index}") } else { name.to_string() };
        match (index + turn) % 3 {
            0 => game
                .row("Actions", format!("{name}¦5¦{name}@1¦{condition}¦{}", index % 2 == 0))
                .row("Trees", format!("{tree}¦0¦Selector"))
                .row("Trees", "¦1¦Sequence")
                .row("Trees", "¦2¦Timeout¦5")
                .row("Trees", format!("¦3¦Action¦{name}")),
            1 => game
                .row("Trees", format!("{tree}¦0¦Selector"))
                .row("Trees", format!("¦1¦Set¦{effect}"))
                .row("Trees", "¦1¦Sequence")
                .row("Trees", format!("¦2¦Condition¦{condition}")),
            _ => game.row("Patterns", format!("{tree}¦{name}¦{condition}¦Rest, Rest¦9¦{name}")),
        };
        game.row("Monsters", format!("{name}¦{tree}{}", "¦1".repeat(stats.len())));
    }
    game
}

#[test]
fn any_name_in_any_place() {
    (0..4).for_each(|turn| game(turn).compiles(&format!("names{turn}")));
}
