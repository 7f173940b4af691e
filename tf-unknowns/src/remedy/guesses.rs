//! What an unknown will be like, as far as the names of its resource and attribute tell.

use crate::explain::finding::Finding;

/// By resource type, for the attribute `id`.
const ID_PREFIXES: [(&str, &str); 12] = [
    ("aws_ebs_volume", "vol-"),
    ("aws_ec2_transit_gateway", "tgw-"),
    ("aws_eip", "eipalloc-"),
    ("aws_instance", "i-"),
    ("aws_internet_gateway", "igw-"),
    ("aws_launch_template", "lt-"),
    ("aws_nat_gateway", "nat-"),
    ("aws_network_interface", "eni-"),
    ("aws_route_table", "rtb-"),
    ("aws_security_group", "sg-"),
    ("aws_subnet", "subnet-"),
    ("aws_vpc", "vpc-"),
];

/// `name` is the last word of the reference.
pub fn prefix(resource_type: &str, name: &str) -> Option<&'static str> {
    match (name, name.rsplit('_').next()?) {
        ("id", _) => ID_PREFIXES.iter().find(|(of, _)| *of == resource_type).map(|(_, it)| *it),
        ("self_link", _) => Some("https://"),
        ("vpc_id", _) => Some("vpc-"),
        (_, "arn") => Some("arn:"),
        (_, "json") => Some("{"),
        _ => None,
    }
}

/// Whether nobody could say beforehand what it will be.
pub fn is_random(finding: &Finding) -> bool {
    let resource_type = finding.instance.as_ref().map_or("", |it| &it.change.type_name);
    let has_random_id = resource_type == "terraform_data" || prefix(resource_type, "id").is_some();
    resource_type.starts_with("random_")
        || has_random_id && finding.attribute.as_deref() == Some("id")
}
