mod parts;
mod runs;
