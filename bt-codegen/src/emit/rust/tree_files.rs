//! A file for each tree, and the modules that include them.

use std::collections::HashMap;
use std::sync::Arc;

use bt_rules::interpreter::Program;
use proc_macro2::TokenStream;
use quote::quote;

use super::names::FileNames;
use super::plan::Plan;
use super::{roots, source, structure, trees};
use crate::emit::File;

pub fn emit(plan: &Plan) -> (TokenStream, Vec<File>) {
    let (names, modules, mut file_names) = (&plan.trees, &plan.modules, FileNames::default());
    let paths: Vec<_> = modules.iter().map(|module| format!("trees/{}.rs", file_names.stem(module))).collect();
    let (structures, model) = (structure::hashes(plan.model), Arc::new(plan.model.clone()));
    let roots: HashMap<_, _> = plan.roots.iter().map(|root| (root.tree, root)).collect();
    let files = paths.iter().enumerate().map(|(tree, path)| {
        let items = trees::emit(plan, tree);
        let as_root = roots
            .get(&tree)
            .map(|root| roots::implement(plan, root, structures[tree], &Program::new(&model, root.monsters[0])));
        source::file(path, quote!(use super::super::*; #items #as_root))
    });
    let files = files.collect();
    let declarations = quote! {
        #[doc = " The trees and pattern tables. Each can be a field of a tree of your own."]
        pub mod trees {
            #(#[doc(inline)] pub use super::__parts::#modules::Root as #names;)*
        }

        #[doc = " The nodes inside each tree. Their names change with the sheets."]
        #[doc(hidden)]
        pub mod __parts {
            #(pub mod #modules { include!(#paths); })*
        }
    };
    (declarations, files)
}
