#!/bin/sh
read -r ships
echo "giving up with $ships ships" >&2
echo SURRENDER
echo SURRENDER
echo SURRENDER
