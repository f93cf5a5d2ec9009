from f1fig.cli import main

main()
