name: posterior-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  - pip:  # which brings the libraries that pyproject.toml lists
      - -e .
