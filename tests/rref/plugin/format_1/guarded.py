import pandas as pd

d = pd.read_csv("table.csv")
z = (d - d.mean()) / d.std()
s = z.cov()
