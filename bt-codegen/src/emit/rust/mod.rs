//! The Rust code of a game. Its trees are structs with `#[derive(Behavior)]`, so the rules are all in the runtime.

mod access;
mod actions;
mod blackboard;
mod conditions;
mod dependency;
mod describe;
mod doc;
mod expr;
mod game;
mod interrupts;
mod leaves;
mod live;
mod named;
mod names;
mod packs;
mod patterns;
mod plan;
mod roots;
mod source;
pub mod structure;
mod sync;
pub mod tables;
mod tracking;
mod tree_files;
mod tree_items;
mod trees;
mod used_columns;
mod values;
mod variables;

use bt_rules::model::Model;
use bt_sheets::project::Project;
use quote::quote;

use self::plan::Plan;
use super::File;

/// `sheets.rs`, and the files that it includes.
pub fn emit(project: &Project) -> Vec<File> {
    let no_behavior = Model { tick_rate: project.settings.tick_rate, ..Model::default() };
    let model = project.model.as_ref().unwrap_or(&no_behavior);
    let plan = Plan::new(model);
    let (tables, mut files) = tables::emit(&project.tables);
    files.push(live::layouts(&project.tables));
    let (trees, tree_files) = tree_files::emit(&plan);
    let parts =
        [("actions.rs", actions::emit(&plan)), ("conditions.rs", conditions::emit(&plan)), ("tables.rs", tables)];
    let paths = parts.each_ref().map(|&(path, _)| path);
    let items = [
        game::emit(&plan, super::client::hashes(project)),
        named::emit(model),
        blackboard::emit(&plan),
        used_columns::of_game(&plan),
        leaves::emit(&plan),
        roots::emit(&plan),
        live::emit(&plan, &project.tables),
        trees,
    ];
    let sheets = quote! {
        #[allow(unused_imports)]
        pub use self::__sheets::*;

        // Designers choose the names and write the expressions, and a game may use few of them.
        #[allow(warnings, unused, nonstandard_style, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        mod __sheets {
            use ::bt_runtime::__private::*;
            use ::bt_runtime::nodes::*;
            use ::bt_runtime::{self as bt, Condition as _};

            #(#items)*
            #(include!(#paths);)*
        }
    };
    files.push(File::new("model.bin", postcard::to_allocvec(model).expect("the model is plain data")));
    files.push(source::file("sheets.rs", sheets));
    files.extend(parts.map(|(path, items)| source::file(path, items)));
    files.extend(tree_files);
    files
}
