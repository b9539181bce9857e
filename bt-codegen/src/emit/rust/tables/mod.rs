//! `pub mod enums` and `pub mod tables`. The rows are in binary files, so an edited cell changes no Rust code.

mod blob;
mod enums;
mod handle;
mod layout;
mod stored;
#[cfg(test)]
mod tests;

use bt_live::patch::Layout;
use bt_sheets::ident;
use bt_sheets::table::{Role, Table, Tables};
use proc_macro2::TokenStream;
use quote::quote;

use super::doc;
use crate::emit::File;

/// The two modules, and the files that they include, which go beside the source file that holds them.
pub fn emit(tables: &Tables) -> (TokenStream, Vec<File>) {
    let wanted = wanted(tables);
    let path = |index: usize| format!("tables/{index}.bin");
    let files = wanted.iter().map(|&index| File::new(path(index), blob::encode(tables, &tables.tables[index])));

    let books = wanted.chunk_by(|&a, &b| tables.tables[a].book == tables.tables[b].book).map(|indices| {
        let handles = indices.iter().map(|&index| handle::emit(tables, &tables.tables[index], &path(index)));
        let Some(book) = &tables.tables[indices[0]].book else { return quote!(#(#handles)*) };
        let (module, doc) = (ident::snake(book), doc::comment(&format!("The tables of the workbook {book}.")));
        quote!(#doc pub mod #module { #(#handles)* })
    });
    let enums = tables.enums.iter().map(enums::emit);

    // Designers choose the names, and a game may use few of them.
    let allow = quote!(#[allow(dead_code, nonstandard_style, clippy::all, clippy::pedantic, clippy::nursery)]);
    let tokens = quote! {
        #[doc = " The enums of the sheets."]
        #allow
        pub mod enums { #(#enums)* }

        #[doc = " The tables of the sheets. Each type is the handle of a row."]
        #allow
        pub mod tables { #(#books)* }
    };
    (tokens, files.collect())
}

/// The path of each row type, from beside the module `tables`.
pub fn row_types(tables: &Tables) -> Vec<TokenStream> {
    let paths = wanted(tables).into_iter().map(|index| {
        let Table { book, name, .. } = &tables.tables[index];
        let (module, name) = (book.iter().map(|book| ident::snake(book)), ident::camel(name));
        quote!(tables::#(#module::)* #name)
    });
    paths.collect()
}

/// One for each of [`row_types`].
pub fn layouts(tables: &Tables) -> Vec<Layout> {
    let wanted = wanted(tables);
    wanted.iter().map(|&index| layout::describe(tables, &wanted, &tables.tables[index])).collect()
}

/// One for each of [`row_types`].
pub fn blobs(tables: &Tables) -> Vec<Vec<u8>> {
    wanted(tables).into_iter().map(|index| blob::encode(tables, &tables.tables[index])).collect()
}

fn wanted(tables: &Tables) -> Vec<usize> {
    (0..tables.tables.len()).filter(|&index| is_wanted(tables, index)).collect()
}

/// The tables that only hold rules are compiled into the trees, and are of no use as data.
fn is_wanted(tables: &Tables, index: usize) -> bool {
    let table = &tables.tables[index];
    matches!(table.role, None | Some(Role::Monsters | Role::Actions))
        || table.columns.iter().any(|column| !column.built_in)
        || tables.tables.iter().flat_map(|table| &table.columns).any(|column| column.reference == Some(index))
}
