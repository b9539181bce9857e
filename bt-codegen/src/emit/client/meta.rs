//! Unity's `.meta` files. Unity ignores whatever lacks one in a package that was added by git URL.

use std::collections::BTreeSet;

use crate::emit::File;
use crate::hash::stable_hash;

pub const PACKAGE_NAME: &str = "com.bt-codegen.client";

/// The files, and a `.meta` file for each of them and each folder.
pub fn with_meta_files(mut files: Vec<File>) -> Vec<File> {
    let folders: BTreeSet<&str> =
        files.iter().flat_map(|file| file.path.match_indices('/').map(|(end, _)| &file.path[..end])).collect();
    let folders = folders.into_iter().map(|path| meta(path, "folderAsset: yes\nDefaultImporter"));
    let metas: Vec<File> = folders.chain(files.iter().map(|file| meta(&file.path, importer(&file.path)))).collect();
    files.extend(metas);
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files
}

fn importer(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        _ if path == "package.json" => "PackageManifestImporter",
        Some("cs") => "MonoImporter",
        Some("json") => "TextScriptImporter",
        Some("asmdef") => "AssemblyDefinitionImporter",
        _ => "DefaultImporter",
    }
}

/// Scenes and prefabs refer to a file by its GUID, so that depends on nothing but its path.
fn meta(path: &str, importer: &str) -> File {
    let [high, low] = [0, 1].map(|half| stable_hash(format!("{half}/{PACKAGE_NAME}/{path}")));
    let script = "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n";
    let script = if importer == "MonoImporter" { script } else { "" };
    let text = format!(
        "fileFormatVersion: 2\nguid: {high:016x}{low:016x}\n{importer}:\n  externalObjects: {{}}\n{script}  \
         userData: \n  assetBundleName: \n  assetBundleVariant: \n"
    );
    File::new(format!("{path}.meta"), text)
}
