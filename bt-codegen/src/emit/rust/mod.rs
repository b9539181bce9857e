//! The Rust code of a game. Its trees are structs with `#[derive(Behavior)]`, so the rules are all in the runtime.

mod actions;
mod blackboard;
mod dependency;
mod doc;
mod expr;
mod formulas;
mod game;
mod leaves;
mod named;
mod names;
mod patterns;
mod plan;
mod roots;
mod slots;
pub mod structure;
mod sync;
pub mod tables;
mod trees;
mod values;
mod variables;

use bt_rules::model::Model;
use bt_sheets::project::Project;
use proc_macro2::TokenStream;
use quote::quote;

use self::plan::Plan;
use super::File;

/// `sheets.rs`, and the files that it includes.
pub fn emit(project: &Project) -> Vec<File> {
    let no_behavior = Model { tick_rate: project.settings.tick_rate, ..Model::default() };
    let model = project.model.as_ref().unwrap_or(&no_behavior);
    let plan = Plan::new(model);
    let (tables, mut files) = tables::emit(&project.tables);
    let items = [
        game::emit(&plan, super::client::hash(project)),
        named::emit(model),
        blackboard::emit(&plan),
        leaves::emit(&plan),
        actions::emit(&plan),
        formulas::emit_named(&plan),
        trees::emit(&plan),
        roots::emit(&plan),
        tables,
    ];
    let source = quote! {
        #[allow(unused_imports)]
        pub use self::__sheets::*;

        // Designers choose the names and write the expressions, and a game may use few of them.
        #[allow(warnings, unused, nonstandard_style, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        mod __sheets {
            use ::bt_runtime::__private::*;
            use ::bt_runtime::nodes::*;
            use ::bt_runtime::{self as bt, Condition as _};

            #(#items)*
        }
    };
    files.push(File::new("model.bin", postcard::to_allocvec(model).expect("the model is plain data")));
    files.push(File::new("sheets.rs", format(source)));
    files
}

fn format(source: TokenStream) -> String {
    let file = syn::parse2(source).expect("the emitters write valid Rust");
    format!("// @generated from the sheets by bt-codegen. Edit those, not this.\n\n{}", prettyplease::unparse(&file))
}
