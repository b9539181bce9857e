//! The tables of a patch, and putting them in place of those that the game reads.

mod check;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ptr;
use std::sync::{LazyLock, Mutex};

use bt_live::codec;
use bt_live::patch::Layout;
use bt_rules::model::Model;

use self::check::{Survey, check};
use super::registry::lock;
use crate::Roster;
use crate::table::{Blob, Patched, Table};

/// By the address of a table.
static HISTORIES: Mutex<BTreeMap<usize, History>> = Mutex::new(BTreeMap::new());

/// What the game has been given of one table. Cells are handed out as `'static`, so none of it can be freed.
struct History {
    /// The number of the row that has, or once had, each key.
    numbers: BTreeMap<Vec<u8>, u32>,
    /// Each is kept once, however often it comes back.
    versions: Vec<&'static Patched>,
}

#[derive(Clone)]
pub struct Tables {
    /// The build's, which every patch agrees with.
    pub layouts: &'static [Layout],
    /// Rows are known by their positions in these.
    bytes: Vec<Bytes>,
}

/// A patch's table is most often the build's.
type Bytes = Cow<'static, [u8]>;

impl Tables {
    pub fn built<G: Roster>() -> Self {
        let layouts: Vec<Layout> = codec::decode(G::layouts()).expect("the generator wrote the layouts");
        Self { layouts: layouts.leak(), bytes: G::TABLES.iter().map(|table| table().built.bytes.into()).collect() }
    }

    /// `None` unless the game can read all of `tables`.
    pub fn patched(&self, tables: Vec<Vec<u8>>, model: &Model) -> Option<Self> {
        let bytes = tables
            .into_iter()
            .zip(&self.bytes)
            .map(|(new, built)| if new == **built { built.clone() } else { new.into() });
        let patched = Self { layouts: self.layouts, bytes: bytes.collect() };
        let surveys = patched.survey()?;
        // `Monster::row` and `Action::row` count on a row for each.
        let due = |name: &str| {
            [("Monsters", model.monsters.len()), ("Actions", model.actions.len())].into_iter().find(|it| it.0 == name)
        };
        let has_rows =
            |(layout, survey): (&Layout, Survey)| due(&layout.name).is_none_or(|(_, rows)| survey.keys.len() >= rows);
        (surveys.len() == self.layouts.len() && self.layouts.iter().zip(surveys).all(has_rows)).then_some(patched)
    }

    pub fn changed_since(&self, old: &Self) -> Vec<&'static str> {
        let tables = self.layouts.iter().zip(self.bytes.iter().zip(&old.bytes));
        tables.filter(|(_, (new, old))| !ptr::eq(&***new, &***old) && new != old).map(|(it, _)| &*it.name).collect()
    }

    /// The caller sees to it that no other thread does the same.
    pub fn publish<G: Roster>(&self) {
        let mut histories = lock(&HISTORIES);
        let (surveys, tables) =
            (self.survey().expect("they were checked"), Vec::from_iter(G::TABLES.iter().map(|it| it())));
        let built = LazyLock::new(|| Self::built::<G>().survey().expect("the generator's tables are sound"));
        let orders = tables.iter().zip(&surveys).enumerate().map(|(index, (&table, survey))| {
            let first =
                || History { numbers: built[index].keys.iter().cloned().zip(0..).collect(), versions: Vec::new() };
            let numbers = &mut histories.entry(ptr::from_ref(table).addr()).or_insert_with(first).numbers;
            Vec::from_iter(survey.keys.iter().map(|key| {
                let next = numbers.len() as u32;
                *numbers.entry(key.clone()).or_insert(next)
            }))
        });
        let orders = Vec::from_iter(orders);

        let mut replacements = Vec::new();
        for ((&table, bytes), (survey, order)) in tables.iter().zip(&self.bytes).zip(surveys.iter().zip(&orders)) {
            let mut bytes = bytes.to_vec();
            for &(at, target) in &survey.links {
                let link = bytes[at..].first_chunk_mut().expect("it was checked");
                *link = orders[target][u32::from_le_bytes(*link) as usize].to_le_bytes();
            }
            let is_in_order =
                || table.patched.get().map_or(order.iter().copied().eq(0..order.len() as u32), |it| it.order == order);
            if bytes != table.blob().bytes || !is_in_order() {
                let history = histories.get_mut(&ptr::from_ref(table).addr()).expect("its rows were just numbered");
                let new = history.replacement(table, bytes, order);
                replacements.push((table, [history.with_rows_added(table, new), new]));
            }
        }
        // Other threads go on reading. Every new row has to be there before any cell leads to it.
        replacements.iter().for_each(|&(table, [longer, _])| table.patched.set(longer));
        replacements.iter().for_each(|&(table, [_, new])| table.patched.set(new));
    }

    fn survey(&self) -> Option<Vec<Survey>> {
        let blobs = self.bytes.iter().map(|bytes| Blob::new(bytes)).collect::<Option<Vec<_>>>()?;
        self.layouts.iter().enumerate().map(|(index, layout)| check(&blobs, index, layout)).collect()
    }
}

fn rows(table: &Table) -> Vec<(&'static [u8], usize)> {
    let built = || (0..table.built.len).map(|position| (table.built.bytes, table.built.row(position))).collect();
    table.patched.get().map_or_else(built, |patched| patched.rows.to_vec())
}

impl History {
    fn replacement(&mut self, table: &Table, bytes: Vec<u8>, order: &[u32]) -> &'static Patched {
        let known = self.versions.iter().map(|it| it.blob.bytes).find(|&it| it == bytes);
        let bytes = known.unwrap_or_else(|| bytes.leak());
        let (blob, mut rows) = (Blob::new(bytes).expect("it was checked"), rows(table));
        for (position, &number) in order.iter().enumerate() {
            rows.resize(rows.len().max(number as usize + 1), (bytes, 0));
            rows[number as usize] = (bytes, blob.row(position));
        }
        self.version(blob, order, rows)
    }

    /// The table as it is, but that the handles of the rows which `new` adds can be read.
    fn with_rows_added(&mut self, table: &Table, new: &Patched) -> &'static Patched {
        let mut rows = rows(table);
        rows.extend(&new.rows[rows.len()..]);
        let order = table.patched.get().map_or_else(|| (0..table.built.len as u32).collect(), |it| it.order.to_vec());
        self.version(table.blob(), &order, rows)
    }

    fn version(&mut self, blob: Blob<'static>, order: &[u32], rows: Vec<(&'static [u8], usize)>) -> &'static Patched {
        let address = |&(bytes, start): &(&[u8], usize)| (bytes.as_ptr(), start);
        let is_it = |it: &&Patched| {
            ptr::eq(it.blob.bytes, blob.bytes)
                && it.order == order
                && it.rows.iter().map(address).eq(rows.iter().map(address))
        };
        self.versions.iter().copied().find(is_it).unwrap_or_else(|| {
            let version = Box::leak(Box::new(Patched { blob, order: order.to_vec().leak(), rows: rows.leak() }));
            self.versions.push(version);
            version
        })
    }
}
