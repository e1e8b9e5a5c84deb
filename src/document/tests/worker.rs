use std::sync::Arc;
use std::sync::mpsc::channel;

use super::*;
use crate::life::Topology;
use crate::testing::{GLIDER, drawn, state_of};

#[test]
fn the_last_good_world_outlives_a_panic() {
    let (woken, wakes) = channel();
    let wake: Wake = Arc::new(move || woken.send(()).unwrap());
    let source = source_of(state_of(&drawn(GLIDER, 0, 0), Topology::UNLIMITED));
    let faulty = |document: &mut Document, request, progress: &Progress| {
        assert!(!matches!(request, Request::Clear), "a planted fault");
        document.handle(request, progress)
    };
    let mut worker = Worker::spawn_with(source, MemoryBudget::default(), wake, faulty).unwrap();
    for request in [Request::Step, Request::Clear, Request::Step] {
        let ticket = worker.send(request, Progress::default());
        wakes.recv().unwrap();
        assert_eq!(worker.latest().0, ticket);
    }
    assert_eq!(worker.reports().collect::<Vec<_>>(), [Report::Crashed("a planted fault".into())]);
    let state = &worker.latest().1.state;
    assert_eq!((state.generation, state.pattern.population()), (2, 5));
}
