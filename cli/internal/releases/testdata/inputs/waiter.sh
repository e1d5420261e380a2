#!/bin/sh
while read -r ships && read -r entities; do
	while [ $((entities -= 1)) -ge 0 ]; do read -r entity; done
	while [ $((ships -= 1)) -ge 0 ]; do echo FASTER; done
done
