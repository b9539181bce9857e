//! Damage that a checksum doesn't show.

/// The input is a list of edits to sound bytes, so that no corpus goes stale when the format changes.
pub fn forge(sound: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for &[low, high, how, byte] in edits.as_chunks().0 {
        let at = usize::from(u16::from_le_bytes([low, high])) % (bytes.len() + 1);
        let end = bytes.len().min(at + usize::from(how & 0x0F));
        bytes.splice(at..end, std::iter::repeat_n(byte, usize::from(how >> 4)));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
