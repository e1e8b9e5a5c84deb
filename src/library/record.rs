//! Parses the lists in `assets/`. A record is a run of `key: value` lines, and a blank line separates two records.
//! A line that starts with `#` is a comment.

pub struct Record(Vec<&'static str>);

impl Record {
    pub fn all_in(text: &'static str) -> impl Iterator<Item = Self> {
        let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).collect();
        let records = lines.split(|line| line.is_empty()).filter(|record| !record.is_empty());
        records.map(|record| Self(record.to_vec())).collect::<Vec<_>>().into_iter()
    }

    pub fn field(&self, key: &str) -> Option<&'static str> {
        self.0.iter().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))
    }
}
