//! What a user asks of one call of `stack.tf`, and their random edits to it.

use fastrand::Rng;
use serde::Serialize;
use serde_json::json;

use super::state::Built;

pub struct Stack {
    pub name: String,
    per_entry: bool,
    creates_before_destroy: bool,
    pub objects: Vec<Object>,
    names_used: usize,
    fault: String,
    /// The addresses that this run has `-replace` for.
    pub replaced: Vec<String>,
    /// Since the last full apply, objects were replaced at most.
    pub has_kept_its_shape: bool,
    /// The READMEs ask for a full apply between a targeted one and a removal.
    may_meet_the_cycle: bool,
}

/// A new revision replaces it. Neither a name nor a revision ever comes back.
#[derive(Serialize)]
pub struct Object {
    pub name: String,
    pub revision: u64,
}

impl Stack {
    pub fn new(number: usize) -> Self {
        let mut stack = Self {
            name: format!("stack{number}"),
            per_entry: number % 4 >= 2,
            creates_before_destroy: number % 2 == 1,
            objects: Vec::new(),
            names_used: 0,
            fault: String::new(),
            replaced: Vec::new(),
            has_kept_its_shape: false,
            may_meet_the_cycle: false,
        };
        (0..3).for_each(|position| stack.add_object(position));
        stack
    }

    pub fn block(&self) -> String {
        let Self { name, per_entry, fault, .. } = self;
        let source = if self.creates_before_destroy { "create_first" } else { "destroy_first" };
        let objects = json!(self.objects);
        format!(
            r#"
            module "{name}" {{
              source    = "./{source}"
              objects   = {objects}
              per_entry = {per_entry}
              fault     = "{fault}"
            }}
            output "{name}" {{ value = module.{name}.keyed }}
            "#
        )
    }

    pub fn address(&self, inside: &str) -> String {
        format!("module.{}.{inside}", self.name)
    }

    pub fn edit(&mut self, rng: &mut Rng) {
        for _ in 0..rng.u8(..3) {
            let position = rng.usize(..self.objects.len());
            match rng.u8(..6) {
                0..=2 => {
                    self.objects[position].revision += 1;
                    continue;
                }
                3 if self.objects.len() < 5 => self.add_object(position),
                4 if self.objects.len() > 2 && !self.may_meet_the_cycle => {
                    self.objects.remove(position);
                }
                _ => rng.shuffle(&mut self.objects),
            }
            self.has_kept_its_shape = false;
        }
    }

    pub fn pick_target(&mut self, rng: &mut Rng) -> String {
        self.may_meet_the_cycle = self.creates_before_destroy;
        let one_object = format!("terraform_data.object[{:?}]", self.any_object(rng).name);
        let targets = [
            &one_object,
            "terraform_data.object",
            "module.keys",
            "module.last",
            "terraform_data.by_key",
            "terraform_data.by_id",
        ];
        self.address(targets[rng.usize(..targets.len())])
    }

    pub fn pick_replacement(&mut self, built: &Built, rng: &mut Rng) {
        let instances: Vec<_> = built.instances().collect();
        self.replaced.extend(rng.choice(instances).map(|instance| instance.address.clone()));
    }

    /// Makes something fail that the next apply is sure to create.
    pub fn pick_fault(&mut self, rng: &mut Rng) {
        let position = rng.usize(..self.objects.len());
        let object = &mut self.objects[position];
        object.revision += 1;
        self.fault = if rng.bool() { object.name.clone() } else { "users".to_owned() };
    }

    pub fn end_run(&mut self, was_applied_in_full: bool) {
        self.fault.clear();
        self.replaced.clear();
        if was_applied_in_full {
            self.has_kept_its_shape = true;
            self.may_meet_the_cycle = false;
        }
    }

    fn any_object(&self, rng: &mut Rng) -> &Object {
        &self.objects[rng.usize(..self.objects.len())]
    }

    fn add_object(&mut self, position: usize) {
        self.names_used += 1;
        let name = format!("object{}", self.names_used);
        self.objects.insert(position, Object { name, revision: 1 });
    }
}
