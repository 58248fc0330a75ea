# For conda users. The packages and their pinned versions are listed in pyproject.toml.
name: bayes-at-bat
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - -e .[test]
