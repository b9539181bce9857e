//! Games that lack something, and expressions that rustc has opinions about.

use crate::Game;

#[test]
fn no_monsters_and_no_actions() {
    Game::default().row("Monsters", "id : string¦tree").plays("empty");
    let mut game = Game::default();
    game.row("monsters", "id : int¦tree").row("monsters", "-1¦Rest").row("monsters", "20¦Rest");
    game.row("TREES", "tree¦depth¦node¦arg").row("TREES", "Rest¦0¦Wait¦1").plays("idle");
}

#[test]
fn odd_expressions() {
    let conditions = [
        "hp <= 2147483647 and hp >= -2147483647 - 1",
        "hp < speed or --hp = -(-1) or --speed < -(-1.5) or !!true",
        "2147483647 + 1 > 1 / 0 + mod(1, 0) + mod(1.5, 0)",
        "300000000000000000000000000000000000000.0 * 10 > speed",
        "if(if(true, false, true), 1, 2.5) < if(hp = hp, 1, 2) - 1",
        "(1 < 2) = (speed <> speed)",
        "abs(-1) + round(1) + floor(-0.5) + min(1, 2) + max(1, 2.5, 3) > random(0, 0)",
        "kind = Same or kind <> One or chance(0) or chance(100%)",
    ];
    let mut game = Game::default();
    game.row("Enums", "enum¦member¦value").row("Enums", "Kind¦One¦-2147483648").row("Enums", "Kind¦Same¦-2147483648");
    game.row("Monsters", "id : string¦tree¦least : int¦tiny : double").row("Monsters", "Imp¦Main¦-2147483648¦-1e-60");
    game.row("Blackboard", "name¦type¦default").row("Blackboard", "hp¦int¦least").row("Blackboard", "speed¦float¦tiny");
    game.row("Blackboard", "kind¦Enum<Kind>¦Same").row("Trees", "tree¦depth¦node¦arg").row("Trees", "Main¦0¦Parallel");
    for condition in conditions {
        game.row("Trees", format!("¦1¦Condition¦{condition}"));
    }
    game.row("Trees", "¦1¦Set¦hp = hp; speed = 1; speed += hp; despawn; reset Main").plays("expressions");
}
