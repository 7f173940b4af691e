# Each case takes a configuration through plan, apply, a plan that must be empty, and destroy.
# Write one for what is too long or too odd to be an example on a reference page.
the provider starts:
  config: |
    provider "%PROVIDER%" {}
  steps:
    - plan: { validate: true, only_actions: {} }
