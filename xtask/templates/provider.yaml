description: Say here what the %PROVIDER% provider is for.

examples:
  - config: |
      provider "%PROVIDER%" {}
