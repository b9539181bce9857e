//! How the generated code reads, and how little of it an edit changes.

use std::fs;

use crate::Game;

/// The files of the Grunt's tree and of the Ogre's, which is alike but for one number.
fn trees(reach: u32) -> [String; 2] {
    let mut game = Game::default();
    game.row("Monsters", "id : string¦tree").row("Blackboard", "name¦type").row("Blackboard", "distance¦float");
    game.row("Conditions", "id¦when").row("Conditions", "SeesPlayer¦distance < 9");
    game.row("Actions", "id¦frames").row("Actions", "Jab¦3").row("Trees", "tree¦depth¦node¦arg");
    for (name, reach) in [("Grunt", 2), ("Ogre", reach)] {
        game.row("Monsters", format!("{name}¦{name}")).row("Trees", format!("{name}¦0¦Selector"));
        game.row("Trees", "¦1¦Condition¦not SeesPlayer").row("Trees", "¦1¦Sequence");
        game.row("Trees", format!("¦2¦Condition¦distance <= {reach}")).row("Trees", "¦2¦Action¦Jab");
    }
    let folder = game.generate("files").join("bt/trees");
    ["grunt.rs", "ogre.rs"].map(|file| fs::read_to_string(folder.join(file)).unwrap())
}

fn structs(source: &str) -> Vec<&str> {
    source.lines().filter_map(|line| line.strip_prefix("pub struct ")?.split([' ', ';']).next()).collect()
}

#[test]
fn a_tree_has_its_own_file_and_cells_and_keeps_its_names_when_tuned() {
    let ([grunt, ogre], [grunt_after, ogre_after]) = (trees(2), trees(3));
    assert_eq!(structs(&ogre), ["Root", "NotSeesPlayerCheck", "JabSequence", "DistanceAtMostCheck"]);
    assert!(ogre.contains("`not SeesPlayer` (`Trees.csv!D8`)") && !ogre.contains("Trees.csv!D3"), "{ogre}");
    assert_eq!(structs(&ogre), structs(&ogre_after));
    assert_eq!(grunt, grunt_after);
}
