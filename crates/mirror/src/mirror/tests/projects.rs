//! The page of each project.

use vouchsafe_core::crdt::Scope;

use super::*;

const APP: &str = "example.org/team/app";

fn with_app() -> Laptop {
    let mut laptop = Laptop::new(true);
    let memory_type = Some(MemoryType::DecisionRationale);
    laptop.add_draft(Draft {
        project_id: Some(APP.into()),
        memory_type,
        ..Draft::of("We chose zqxjvk.")
    });
    laptop.sync();
    laptop
}

#[test]
fn what_is_added_anywhere_on_a_projects_page_is_that_projects() {
    let (mut laptop, page) = (with_app(), page_of(APP));
    let text = laptop.read(&page).replace("## Project", "- Above.\n\n## Project");
    laptop.save(&page, text + "\n## Billing\n\n- Below.\n");
    for (fact, topic) in [("Above.", None), ("Below.", Some("Billing"))] {
        let id = laptop.id_of(fact);
        let record = laptop.owner().show(id).unwrap().record;
        let scope = Scope::Project { project_id: ProjectId::new(APP) };
        assert_eq!((record.scope, record.topic.as_deref()), (scope, topic));
    }
}

#[test]
fn the_page_goes_with_its_project_and_the_owners_files_stay() {
    let mut laptop = with_app();
    laptop.save("knowledge/projects/plans.md", "- No memory.\n");
    assert_eq!(crate::forget_project(&mut laptop.owner(), &ProjectId::new(APP), None).unwrap(), 1);
    laptop.sync();
    let left = fs::read_dir(laptop.path("knowledge/projects")).unwrap();
    assert_eq!(Vec::from_iter(left.map(|it| it.unwrap().file_name())), ["plans.md"]);
    assert!(laptop.facts(State::Current).is_empty());
}

#[test]
fn the_page_follows_a_merge_but_not_a_name() {
    let mut laptop = with_app();
    laptop.add_draft(Draft { project_id: Some("shop".into()), ..Draft::of("It sells tea.") });
    laptop.owner().name_project(&ProjectId::new("shop"), "Tea shop").unwrap();
    laptop.sync();
    laptop.owner().merge_projects(&ProjectId::new(APP), &ProjectId::new("shop")).unwrap();
    laptop.sync();
    assert!(!laptop.path(&page_of(APP)).exists());
    assert_eq!(
        laptop.body(&page_of("shop")),
        "## Project: Tea shop\n\n- It sells tea.\n- We chose zqxjvk."
    );
}
