//! Defines the `@TREE` section of a rule file, by walking from the root to a result.

use super::*;

struct Node {
    level: usize,
    /// An entry for each state. At level 1 the entries are results, and at other levels they are the numbers of nodes.
    entries: Vec<usize>,
}

struct Tree {
    states: usize,
    /// The cells that the levels ask about, from the root down.
    questions: &'static [Offset],
    nodes: Vec<Node>,
}

impl Tree {
    fn random(random: &mut Rng, states: usize, questions: &'static [Offset]) -> Self {
        let mut nodes: Vec<Node> = Vec::new();
        let mut choices = 0..states;
        for level in 1..=questions.len() {
            let first = nodes.len();
            let width = if level == questions.len() { 1 } else { random.usize(4..10) };
            for _ in 0..width {
                nodes.push(Node { level, entries: (0..states).map(|_| random.usize(choices.clone())).collect() });
            }
            // Empty space passes through the first node of each level, and stays empty.
            nodes[first].entries[0] = choices.start;
            choices = first..nodes.len();
        }
        Self { states, questions, nodes }
    }
}

impl Definition for Tree {
    fn text(&self) -> String {
        let nodes = self.nodes.iter().map(|node| format!("{} {}", node.level, joined(&node.entries, " ")));
        format!(
            "@RULE Random\n@TREE\nnum_states={}\nnum_neighbors={}\nnum_nodes={}\n{}",
            self.states,
            self.questions.len() - 1,
            self.nodes.len(),
            joined(nodes, "\n")
        )
    }

    fn next(&self, view: View) -> State {
        let mut entry = self.nodes.len() - 1;
        for state in view.states(self.questions) {
            entry = self.nodes[entry].entries[usize::from(state)];
        }
        State::try_from(entry).unwrap()
    }
}

#[test]
fn trees_of_four_and_eight_neighbours_give_the_result_at_the_end_of_the_path() {
    let random = &mut Rng::with_seed(1970);
    for questions in [&[N, W, E, S, CENTRE][..], &[NW, NE, SW, SE, N, W, E, S, CENTRE]] {
        for last in [1, 1, 2, 3, 4, 8, 16, 40, 255] {
            let states: Vec<State> = (0..=last).collect();
            assert_engines_follow(&Tree::random(random, states.len(), questions), &soup_from(random, &states));
        }
    }
}
