//! The type of a table's rows: a handle with a method for each column.
//!
//! Paths are written in full, since a table may be called `Option`.

use bt_sheets::ident;
use bt_sheets::table::{CellType, Table, Tables};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::doc;
use super::stored::{self, Slot, Stored};

/// `path` is that of the table's bytes.
pub fn emit(tables: &Tables, table: &Table, path: &str) -> TokenStream {
    let handle = Handle { tables, table };
    let (name, doc) = (ident::camel(&table.name), doc::comment(&format!("A row of {}.", table.full_name())));
    let slots = stored::slots(table);
    let get = match stored::key(table) {
        Some(Stored::Tuple(parts)) => Some(handle.get_by_several(&parts)),
        Some(key) => Some(handle.get(&key)),
        None => table.is_vertical.then(get_only),
    };
    let accessors = slots.iter().map(|slot| handle.accessor(slot));
    let (label, shown) = (ident::plain(&name), slots.iter().map(|slot| handle.debug_field(slot)));
    quote! {
        #doc
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct #name { row: u32 }

        impl #name {
            #get

            #[doc = " The row at `index`, counting from 0 in the order of the sheet."]
            #[inline]
            pub fn at(index: usize) -> ::core::option::Option<Self> {
                ::bt_runtime::table::at(index)
            }

            #[doc = " Every row, in the order of the sheet."]
            #[inline]
            pub fn all() -> impl ::core::iter::ExactSizeIterator<Item = Self> + ::core::iter::DoubleEndedIterator + ::core::clone::Clone {
                ::bt_runtime::table::all()
            }

            #(#accessors)*
        }

        impl ::bt_runtime::table::Row for #name {
            #[inline]
            fn table() -> &'static ::bt_runtime::table::Table {
                static BYTES: ::bt_runtime::table::Table = ::bt_runtime::table::Table::new(include_bytes!(#path));
                &BYTES
            }

            #[inline]
            fn from_number(row: u32) -> Self {
                Self { row }
            }

            #[inline]
            fn number(self) -> u32 {
                self.row
            }
        }

        impl ::core::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let mut row = f.debug_struct(#label);
                #(#shown)*
                row.finish()
            }
        }
    }
}

struct Handle<'a> {
    tables: &'a Tables,
    table: &'a Table,
}

impl Handle<'_> {
    fn get(&self, key: &Stored) -> TokenStream {
        let doc = doc::comment(&format!("The row with this {}.", self.table.columns[0].name));
        let (ty, find) = match key {
            Stored::Text => (quote!(&str), quote!(find_text)),
            _ => (self.rust_type(key, None), quote!(find)),
        };
        quote! {
            #doc
            pub fn get(key: #ty) -> ::core::option::Option<Self> {
                ::bt_runtime::table::#find(key)
            }
        }
    }

    fn get_by_several(&self, parts: &[Stored]) -> TokenStream {
        let names: Vec<_> = self.table.columns[..parts.len()].iter().map(|column| column.name.as_str()).collect();
        let doc = doc::comment(&format!("The row with this {}.", names.join(" and ")));
        let names: Vec<_> = names.into_iter().map(ident::snake).collect();
        let part_type = |part: &Stored| match part {
            Stored::Text => quote!(&str),
            _ => self.rust_type(part, None),
        };
        let (types, stored) = (parts.iter().map(part_type), parts.iter().map(|part| self.rust_type(part, None)));
        quote! {
            #doc
            pub fn get(#(#names: #types),*) -> ::core::option::Option<Self> {
                let key = (#(#names),*);
                ::bt_runtime::table::search(|stored: (#(#stored),*)| stored.partial_cmp(&key))
            }
        }
    }

    fn accessor(&self, Slot { column, stored, offset, .. }: &Slot) -> TokenStream {
        let mut text = column.description.clone().unwrap_or_else(|| format!("The column {}.", column.name));
        if *column.ty.innermost() == CellType::Duration {
            text.push_str(" (In ticks.)");
        }
        let (doc, name) = (doc::comment(&text), method(&column.name));
        let (ty, offset) = (self.rust_type(stored, None), Literal::usize_unsuffixed(*offset));
        quote! {
            #doc
            #[inline]
            pub fn #name(self) -> #ty {
                ::bt_runtime::table::cell(self, #offset)
            }
        }
    }

    fn debug_field(&self, Slot { column, stored, offset, .. }: &Slot) -> TokenStream {
        let name = method(&column.name);
        let label = ident::plain(&name);
        if column.reference.is_none() {
            return quote!(row.field(#label, &Self::#name(*self)););
        }
        let (ty, offset) =
            (self.rust_type(stored, Some(&quote!(::bt_runtime::table::Link))), Literal::usize_unsuffixed(*offset));
        quote!(row.field(#label, &::bt_runtime::table::cell::<Self, #ty>(*self, #offset));)
    }

    /// `link` stands in for the handles of other rows.
    fn rust_type(&self, stored: &Stored, link: Option<&TokenStream>) -> TokenStream {
        let inner = |stored: &Stored| self.rust_type(stored, link);
        let up = self.table.book.as_ref().map(|_| quote!(super::));
        match stored {
            Stored::Int(ty) => {
                let name = format_ident!("{}", format!("{ty:?}").to_lowercase());
                quote!(#name)
            }
            Stored::Float => quote!(f32),
            Stored::Double => quote!(f64),
            Stored::Bool => quote!(bool),
            Stored::Char => quote!(char),
            Stored::Text => quote!(&'static str),
            Stored::Enum(index) => {
                let name = ident::camel(&self.tables.enums[*index].name);
                quote!(#up super::enums::#name)
            }
            Stored::Row(index, _) => link.cloned().unwrap_or_else(|| {
                let Table { book, name, .. } = &self.tables.tables[*index];
                let (module, name) = (book.iter().map(|book| ident::snake(book)), ident::camel(name));
                if *book == self.table.book { quote!(#name) } else { quote!(#up #(#module::)* #name) }
            }),
            Stored::Optional(value) => {
                let value = inner(value);
                quote!(::core::option::Option<#value>)
            }
            Stored::List(item) => {
                let item = inner(item);
                quote!(::bt_runtime::table::List<#item>)
            }
            Stored::Floats(length) => {
                let length = Literal::usize_unsuffixed(*length);
                quote!([f32; #length])
            }
            Stored::Tuple(items) => {
                let items = items.iter().map(inner);
                quote!((#(#items),*))
            }
        }
    }
}

fn get_only() -> TokenStream {
    quote! {
        #[doc = " The table's only row."]
        #[inline]
        pub fn get() -> Self {
            Self { row: 0 }
        }
    }
}

/// A column named like a lookup gains a `_`, which [`ident::snake`] would strip from another column's name.
fn method(column: &str) -> Ident {
    let name = ident::snake(column);
    if ["get", "at", "all"].iter().any(|lookup| name == lookup) { format_ident!("{name}_") } else { name }
}
