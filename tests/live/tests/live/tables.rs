//! The game reads the rows and stats of the latest patch. They are the process's, so this is one test.

use bt_runtime::World;
use bt_runtime::live::ReloadError;
use reloads::shop::enums::Grade;
use reloads::shop::tables::{Constants, Drops, Items};
use reloads::shop::{Game, Monster};

use crate::sheets::Sheets;

#[test]
fn rows_change_and_a_handle_stays_with_its_key() {
    let names = || Vec::from_iter(Items::all().map(Items::id));
    let (mut world, sword, stick) = (World::<Game>::new(0), Items::get("Sword").unwrap(), Items::get("Stick").unwrap());
    let edited = Sheets::of("shop")
        .with("Sword,100,Common,\"sharp, iron\",Blade", "Axe,70,Rare,heavy,Sword\nSword,120,Common,dull,Axe")
        .with("Stick,1,Common,,Sword\n", "")
        .with("\"Stick, Blade\"", "\"Axe, Sword\"")
        .with("Slime,Sit,10", "Slime,Sit,15")
        .with("tax,int,5", "tax,int,8");
    assert_eq!(world.reload(&edited.patch()).unwrap().tables, ["Constants", "Drops", "Items", "Monsters"]);
    assert_eq!(names(), ["Axe", "Sword", "Blade"]);
    assert_eq!((Items::get("Sword"), Items::at(1), sword.price()), (Some(sword), Some(sword), 120));
    assert_eq!(sword.upgrade().map(|it| (it.id(), it.grade(), it.upgrade())), Some(("Axe", Grade::Rare, Some(sword))));
    assert_eq!((Items::get("Stick"), Items::at(3), stick.price(), stick.upgrade()), (None, None, 1, Some(sword)));
    assert_eq!(Vec::from_iter(Monster::Slime.row().loot().items().iter().map(Items::id)), ["Axe", "Sword"]);
    assert_eq!((Monster::Slime.stats().max_hp, Monster::Slime.row().max_hp(), Constants::get().tax()), (15, 15, 8));

    world.reload(&Sheets::of("shop").patch()).unwrap();
    assert_eq!(names(), ["Sword", "Blade", "Stick"]);
    assert_eq!(
        (Items::get("Stick"), sword.tags() == ["sharp", "iron"], Monster::Slime.stats().max_hp),
        (Some(stick), true, 10)
    );

    // Whatever byte of a table is wrong, the patch is refused or every cell can be read.
    let (original, mut refused) = (bt_live::patch::Patch::read(&edited.patch()).unwrap(), 0);
    for (table, bytes) in original.tables.iter().enumerate() {
        for (at, flip) in (0..bytes.len()).flat_map(|at| [(at, 1), (at, 0x80)]) {
            let mut patch = original.clone();
            patch.tables[table][at] ^= flip;
            match world.reload(&patch.write()) {
                Ok(_) => {
                    _ = format!(
                        "{:?}",
                        (
                            Vec::from_iter(Items::all()),
                            Drops::get(1),
                            Items::get("Axe"),
                            Monster::Slime.row().loot(),
                            stick
                        )
                    )
                }
                Err(error) => refused += usize::from(error == ReloadError::Corrupt),
            }
        }
    }
    assert!(refused > 200, "{refused}");
}
