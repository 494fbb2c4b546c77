"""The C++ core. Each submodule has its stub beside this one."""
