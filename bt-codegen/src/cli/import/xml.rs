//! XML files, and those that they include, as plain elements.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use bt_sheets::limits::NESTING;
use roxmltree::{Document, Error, Node, ParsingOptions};

use super::remarks::{Place, Remarks};
use super::repair::repair;

/// Elements and the spaces between them, in one file.
pub const MAX_NODES: u32 = 50_000;

pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub at: Place,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    /// `<Action ID="Attack"/>` and `<Attack/>` are the same node.
    pub fn id(&self) -> &str {
        match self.tag.as_str() {
            "Action" | "Condition" | "Control" | "Decorator" => self.attribute("ID").unwrap_or(&self.tag),
            tag => tag,
        }
    }

    /// This element and all below it, in the file's order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children.iter().rev());
            Some(next)
        })
    }
}

/// The top element of each file. A file that is named twice is read once.
pub fn read(files: &[PathBuf], remarks: &mut Remarks) -> Vec<Element> {
    let (mut pending, mut seen, mut tops) = (VecDeque::from(files.to_vec()), HashSet::new(), Vec::new());
    while let Some(file) = pending.pop_front() {
        if !seen.insert(file.canonicalize().unwrap_or(file.clone())) {
            continue;
        }
        let whole = Place { file: file.display().to_string().into(), line: None };
        let Ok(top) = parse(&file, &whole).map_err(|fault| remarks.error(&whole, fault)) else { continue };
        for include in top.children.iter().filter(|it| it.tag == "include") {
            let named = include.attribute("path").unwrap_or_default();
            let path = file.with_file_name("").join(named.replace('\\', "/"));
            if path.is_file() {
                pending.push_back(path);
            } else {
                let help = "help: add that file to the command, after this one";
                remarks.warning(&include.at, format!("there is no file `{named}` to include\n{help}"));
            }
        }
        tops.push(top);
    }
    tops
}

fn parse(file: &Path, whole: &Place) -> Result<Element, String> {
    let bytes = fs::read(file).map_err(|cause| format!("can't be read: {cause}"))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = repair(&text);
    // Comments are gone by now, and are often all that is in another encoding.
    if malformed && text.contains(char::REPLACEMENT_CHARACTER) {
        return Err("this is not UTF-8 text\nhelp: save it as UTF-8".into());
    }
    let options = ParsingOptions { nodes_limit: MAX_NODES, ..Default::default() };
    let document = Document::parse_with_options(&text, options).map_err(|fault| match &fault {
        Error::UnexpectedCloseTag(open, ..) => format!("{fault}\nhelp: close `<{open}>` with `/>` or `</{open}>`"),
        _ => fault.to_string(),
    })?;
    let line_ends: Vec<_> = text.match_indices('\n').map(|(end, _)| end).collect();
    let place = |node: Node| Place {
        line: Some(1 + line_ends.partition_point(|&end| end < node.range().start)),
        ..whole.clone()
    };
    // `root` and `BehaviorTree` are two more levels.
    element(document.root_element(), NESTING + 2, &place).ok_or(format!("a tree may be {NESTING} levels deep at most"))
}

fn element(node: Node, levels: usize, place: &impl Fn(Node) -> Place) -> Option<Element> {
    let children = node.children().filter(Node::is_element).map(|it| element(it, levels.checked_sub(1)?, place));
    Some(Element {
        tag: node.tag_name().name().to_owned(),
        attributes: node.attributes().map(|it| (it.name().to_owned(), it.value().to_owned())).collect(),
        children: children.collect::<Option<_>>()?,
        at: place(node),
    })
}
