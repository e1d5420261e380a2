channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - gymnasium>=1.1
  - ipykernel
  - jupyterlab
  - matplotlib-base
  - msgpack-python
  - nbconvert-core
  - numpy
  - pillow>=11
  - pip
  - setuptools>=77
  - tensorboard
