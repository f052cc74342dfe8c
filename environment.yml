# From the top of a clone:  conda env create -f environment.yml && conda activate puzzlelib
# and then:                 puzzlelib lab
name: puzzlelib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.21,<1
  - chardet>=7.4.3,<8
  - filelock>=3.13,<5
  - ipykernel>=6.17,<8
  - ipython>=7.34,<10
  - ipywidgets>=7.7.1,<9
  - jupyterlab>=4.6,<5
  - matplotlib-base>=3.10,<4  # plain matplotlib would bring Qt
  - nbformat>=5.10,<6
  - nbval>=0.11,<1
  - numba>=0.61.2,<1
  - numpy>=2,<3
  - pillow>=11.3,<14
  - pillow-heif>=1.3,<1.9
  - platformdirs>=4,<5
  - psutil>=5.7
  - tqdm>=4.66,<5
  - pip
  - pip:
      - landlockpy>=0.2,<0.3; sys_platform == 'linux'
      - --editable .
