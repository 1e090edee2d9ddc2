name: posterior-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - anywidget>=0.11
  - charset-normalizer>=3.5.2
  - ipywidgets>=8.1.9
  - jupyterlab>=4.6.4
  - matplotlib-base>=3.11.2
  - numpy>=2.5.5
  - openpyxl>=3.1.5
  - pandas>=3.0.6
  - pillow>=12.3
  - scipy>=1.18.1
  - pip
  - pip:
      - -e .
