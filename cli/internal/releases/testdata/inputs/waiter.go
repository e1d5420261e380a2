package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	for {
		var ships, entities int
		if _, err := fmt.Fscan(in, &ships, &entities); err != nil {
			return
		}
		for i := 0; i <= entities; i++ {
			_, _ = in.ReadString('\n')
		}
		for i := 0; i < ships; i++ {
			fmt.Println("WAIT")
		}
	}
}
