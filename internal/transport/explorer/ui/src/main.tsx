import "./styles/base.css";

location.replace("/graphiql" + location.hash);
