pub struct NamedRule {
    pub name: &'static str,
    /// In its canonical spelling.
    pub notation: &'static str,
    pub summary: &'static str,
}

const fn named(name: &'static str, notation: &'static str, summary: &'static str) -> NamedRule {
    NamedRule { name, notation, summary }
}

pub const NAMED_RULES: [NamedRule; 14] = [
    named("Life", "B3/S23", "Conway's own: born with 3 neighbours, survives with 2 or 3"),
    named("HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself"),
    named("Day & Night", "B3678/S34678", "Live and dead regions behave alike"),
    named("Seeds", "B2/S", "Nothing survives, yet almost everything explodes"),
    named("Life without Death", "B3/S012345678", "Ink blots that spread and send out ladders"),
    named("Maze", "B3/S12345", "Grows into winding corridors"),
    named("Coral", "B3/S45678", "Creeps slowly outwards with a rough edge"),
    named("Diamoeba", "B35678/S5678", "Solid diamonds with restless borders"),
    named("2x2", "B36/S125", "Patterns made of 2 × 2 blocks stay made of them"),
    named("Morley", "B368/S245", "Calms down fast, and has many slow spaceships"),
    named("Replicator", "B1357/S1357", "Every pattern turns into copies of itself"),
    named("Anneal", "B4678/S35678", "Noise melts into smooth blobs"),
    named("Just Friends", "B2-a/S12", "Born from two neighbours that are not side by side"),
    named("tlife", "B3/S2-i34q", "Close to Life, with a common T-shaped spaceship"),
];

const OTHER_NAMES: [(&str, &str); 11] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("34 Life", "B34/S34"),
    ("Long Life", "B345/S5"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("Mazectric", "B3/S1234"),
    ("Serviettes", "B234/S"),
    ("Gnarl", "B1/S1"),
];

/// The notation of a well-known rule, whatever the name's case, spaces and punctuation.
pub fn notation_of(name: &str) -> Option<&'static str> {
    let key = |text: &str| text.to_lowercase().replace([' ', '-', '_', '&', '\'', '’'], "");
    let wanted = key(name);
    let mut all = NAMED_RULES.iter().map(|rule| (rule.name, rule.notation)).chain(OTHER_NAMES);
    all.find(|(name, _)| key(name) == wanted).map(|(_, notation)| notation)
}
