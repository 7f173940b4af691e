//! The keys that describe a REST API, and the calls that a type makes to it.

use schema_core::api::Verb;

use super::*;

static CONNECTION: Record = Record { name: "connection", tables: &[&connection::KEYS] };
static SETTING: Record = Record { name: "setting", tables: &[&setting::KEYS] };
static HEADER_RECORD: Record = Record { name: "header", tables: &[&header::KEYS] };
static BASIC_RECORD: Record = Record { name: "basic", tables: &[&basic::KEYS] };
static CALLS: Record = Record { name: "calls", tables: &[&calls::KEYS] };
static CALL: Record = Record { name: "call", tables: &[&request::KEYS, &change::KEYS] };
static QUERY: Record = Record { name: "query", tables: &[&request::KEYS, &query::KEYS] };
static WAIT_RECORD: Record = Record { name: "wait", tables: &[&wait::KEYS] };
static PAGING_RECORD: Record = Record { name: "paging", tables: &[&paging::KEYS] };

pub static VERBS: Words<Verb> = Words(&[
    ("get", Verb::Get),
    ("post", Verb::Post),
    ("put", Verb::Put),
    ("patch", Verb::Patch),
    ("delete", Verb::Delete),
]);

/// The words of `body`, each with whether an update then sends its changes only.
pub static BODIES: Words<bool> = Words(&[("whole", false), ("changes", true)]);

#[derive(Clone, Copy)]
pub enum PagingStyle {
    Link,
    Number,
    Cursor,
}

pub static PAGING_STYLES: Words<PagingStyle> = Words(&[
    ("link", PagingStyle::Link),
    ("number", PagingStyle::Number),
    ("cursor", PagingStyle::Cursor),
]);

keys! {
    pub mod of_provider {
        /// In `provider.yaml`: how to reach the API.
        Optional API = "api": Form::Record(&CONNECTION);
    }

    pub mod of_resource {
        /// In a resource: the requests that manage it.
        Optional API = "api": Form::Record(&CALLS);
    }

    pub mod of_query {
        /// In a data source or a list resource: the request that reads it.
        Optional API = "api": Form::Record(&QUERY);
    }

    pub mod connection {
        /// The API's URL.
        Required URL = "url": Form::Record(&SETTING);
        /// What stands between the URL and each call's path, such as `/api/v1`.
        Optional BASE_PATH = "base_path": Text;
        /// A token for `Authorization: Bearer`.
        Optional BEARER = "bearer": Form::Record(&SETTING);
        /// A key in any header.
        Optional HEADER = "header": Form::Record(&HEADER_RECORD);
        /// A user's name and password.
        Optional BASIC = "basic": Form::Record(&BASIC_RECORD);
        /// Fixed headers for every request.
        Optional HEADERS = "headers": Map(&Text);
    }

    pub mod setting {
        /// A string attribute of the provider block.
        Optional FROM = "from": Text;
        /// The environment variable that is read if that is null.
        Optional ENV = "env": Text;
        /// The value if neither is set.
        Optional DEFAULT = "default": Text;
    }

    pub mod header {
        /// The header's name.
        Required NAME = "name": Text;
        /// What stands before the key in the header, such as `"token "`.
        Optional PREFIX = "prefix": Text;
        /// The header's key.
        Required VALUE = "value": Form::Record(&SETTING);
    }

    pub mod basic {
        /// The name, for `basic`.
        Required USERNAME = "username": Form::Record(&SETTING);
        /// The password, for `basic`.
        Required PASSWORD = "password": Form::Record(&SETTING);
    }

    pub mod calls {
        /// The request that makes the object, `post` by default.
        Optional CREATE = "create": Form::Record(&CALL);
        /// The request that reads it, `get` by default. After 404 or 410 the object counts as gone.
        Optional READ = "read": Form::Record(&CALL);
        /// The request that changes it, `put` by default. Without one, every argument must force
        /// replacement.
        Optional UPDATE = "update": Form::Record(&CALL);
        /// The request that removes it, `delete` by default. 404 and 410 count as success.
        Optional DELETE = "delete": Form::Record(&CALL);
    }

    pub mod request {
        /// The path, with attributes in braces, such as `/orgs/{org}/teams?q={name}`. Their values
        /// are escaped, and a query parameter whose attribute is null is left out.
        Required PATH = "path": Text;
        /// The HTTP method.
        Optional VERB = "verb": Word(&VERBS);
        /// The fields around the object or the list in the answer, such as `data.team`.
        Optional ENVELOPE = "envelope": Text;
        /// The same for the request's body.
        Optional REQUEST_ENVELOPE = "request_envelope": Text;
        /// The body's media type. The default is `application/json`.
        Optional CONTENT_TYPE = "content_type": Text;
    }

    pub mod change {
        /// What an update sends. The default is `changes`, a merge patch, for `PATCH`, and
        /// otherwise `whole`. A `PATCH` has a null for what was removed in both.
        Optional BODY = "body": Word(&BODIES);
        /// Reads the object until the API has finished. It needs the call's `timeouts`.
        Optional WAIT = "wait": Form::Record(&WAIT_RECORD);
    }

    pub mod wait {
        /// The attribute that holds the status. With `wait: {}`, a delete waits for 404.
        Optional ATTRIBUTE = "attribute": Text;
        /// The statuses that end the wait.
        Optional UNTIL = "until": NAMES;
        /// The statuses that fail it.
        Optional FAILS_ON = "fails_on": NAMES;
    }

    pub mod query {
        /// How the next page of a list is found.
        Optional PAGING = "paging": Form::Record(&PAGING_RECORD);
        /// In a data source, the attribute that takes the answer. `paging` needs it.
        Optional INTO = "into": Text;
        /// In a list resource, the resource's attribute by which a result is shown.
        Optional DISPLAY_NAME = "display_name": Text;
    }

    pub mod paging {
        /// How to go on: by the `Link` header, by counting pages until one is empty, or by a cursor.
        Required BY = "by": Word(&PAGING_STYLES);
        /// The query parameter that takes the number or the cursor.
        Optional PARAMETER = "parameter": Text;
        /// The first page's number. The default is 1.
        Optional FIRST = "first": Count;
        /// Where the answer has the cursor, such as `meta.next`.
        Optional NEXT = "next": Text;
    }

    pub mod import {
        /// In `import`, in place of `into`: the id's parts, such as `"{owner}/{name}"`.
        Optional ID = "id": Text;
    }
}
