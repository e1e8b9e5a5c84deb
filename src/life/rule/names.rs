/// A heading in the list of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleGroup {
    LifeLike,
    Generations,
    Marked,
    Machines,
    Range,
    Other,
}

impl RuleGroup {
    pub fn word(self) -> &'static str {
        match self {
            Self::LifeLike => "Life",
            Self::Generations => "Generations",
            Self::Marked => "History",
            Self::Machines => "Machines",
            Self::Range => "Larger",
            Self::Other => "Other",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::LifeLike => "Like Life",
            Self::Generations => "Generations: cells fade before they die",
            Self::Marked => "For building: Life with marks",
            Self::Machines => "Circuits and machines",
            Self::Range => "Larger than Life: neighbours from further away",
            Self::Other => "Rows, and space that comes alive",
        }
    }
}

pub struct NamedRule {
    pub group: RuleGroup,
    pub name: &'static str,
    /// In its canonical spelling.
    pub notation: &'static str,
    pub summary: &'static str,
}

const fn named(group: RuleGroup, name: &'static str, notation: &'static str, summary: &'static str) -> NamedRule {
    NamedRule { group, name, notation, summary }
}

#[rustfmt::skip]
pub const NAMED_RULES: &[NamedRule] = &[
    named(RuleGroup::LifeLike, "Life", "B3/S23", "Conway's own: born with 3 neighbours, survives with 2 or 3"),
    named(RuleGroup::LifeLike, "HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself"),
    named(RuleGroup::LifeLike, "Day & Night", "B3678/S34678", "Live and dead regions behave alike"),
    named(RuleGroup::LifeLike, "Seeds", "B2/S", "Nothing survives, yet almost everything explodes"),
    named(RuleGroup::LifeLike, "Life without Death", "B3/S012345678", "Ink blots that spread and send out ladders"),
    named(RuleGroup::LifeLike, "Maze", "B3/S12345", "Grows into winding corridors"),
    named(RuleGroup::LifeLike, "Coral", "B3/S45678", "Creeps slowly outwards with a rough edge"),
    named(RuleGroup::LifeLike, "Diamoeba", "B35678/S5678", "Solid diamonds with restless borders"),
    named(RuleGroup::LifeLike, "2x2", "B36/S125", "Patterns made of 2 × 2 blocks stay made of them"),
    named(RuleGroup::LifeLike, "Morley", "B368/S245", "Calms down fast, and has many slow spaceships"),
    named(RuleGroup::LifeLike, "Replicator", "B1357/S1357", "Every pattern turns into copies of itself"),
    named(RuleGroup::LifeLike, "Anneal", "B4678/S35678", "Noise melts into smooth blobs"),
    named(RuleGroup::LifeLike, "Just Friends", "B2-a/S12", "Born from two neighbours that are not side by side"),
    named(RuleGroup::LifeLike, "tlife", "B3/S2-i34q", "Close to Life, with a common T-shaped spaceship"),
    named(RuleGroup::Generations, "Brian's Brain", "/2/3", "Everything moves, and nothing lasts"),
    named(RuleGroup::Generations, "Star Wars", "345/2/4", "Fixed scaffolds that launch and catch ships"),
    named(RuleGroup::Generations, "Frogs", "12/34/3", "Small hoppers that mostly miss each other"),
    named(RuleGroup::Generations, "Spirals", "2/234/5", "Noise curls up into turning waves"),
    named(RuleGroup::Generations, "Fireworks", "2/13/21", "Bursts with long, fading tails"),
    named(RuleGroup::Marked, "LifeHistory", "LifeHistory", "Shows every cell that has been alive"),
    named(RuleGroup::Marked, "LifeSuper", "LifeSuper", "Adds labels, and colours that are inherited"),
    named(RuleGroup::Marked, "LifeInvestigator", "LifeInvestigator", "Adds fixed cells that kill or breed"),
    named(RuleGroup::Machines, "WireWorld", "WireWorld", "Electrons run along wires, through gates"),
    named(RuleGroup::Machines, "Ant", "AntRL", "Langton's ant wanders, and then builds a road"),
    named(RuleGroup::Machines, "JvN29", "JvN29", "Von Neumann's machines that build machines"),
    named(RuleGroup::Machines, "Nobili32", "Nobili32", "The same, with wires that can cross"),
    named(RuleGroup::Machines, "Hutton32", "Hutton32", "The same, with shorter instructions"),
    named(RuleGroup::Range, "Bosco", "R5,C0,M1,S34..58,B34..45,NM", "Hollow bugs that crawl in all directions"),
    named(RuleGroup::Range, "Majority", "R4,C0,M1,S41..81,B41..81,NM", "Each cell sides with most of those near it"),
    named(RuleGroup::Range, "Waffle", "R7,C0,M1,S100..200,B75..170,NM", "A blot grows into a lattice"),
    named(RuleGroup::Other, "Rule 30", "W30", "One cell grows a chaotic triangle downwards"),
    named(RuleGroup::Other, "Rule 90", "W90", "One cell grows a Sierpiński triangle"),
    named(RuleGroup::Other, "Rule 110", "W110", "Rows that can carry out any computation"),
    named(RuleGroup::Other, "AntiLife", "B0123478/S01234678", "Life with alive and dead exchanged"),
];

const OTHER_NAMES: [(&str, &str); 13] = [
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bosco's rule", "R5,C0,M1,S34..58,B34..45,NM"),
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
